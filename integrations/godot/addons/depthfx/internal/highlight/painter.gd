@tool
extends RefCounted
## Paints the highlights of one viewport, as an overlay where that can be had. Styles that are meant to
## glow, and all on Compatibility, go on a sheet in the 3D; on Compatibility that undoes tone mapping.

const Constants := preload("../generated/addon_constants.gd")
const Frame := preload("frame.gd")
const Overlay := preload("overlay.gd")
const Program := preload("program.gd")
const Rows := preload("rows.gd")
const Sheet := preload("../capture/sheet.gd")
const ToneCurve := preload("tone_curve.gd")

const TILES: Vector2i = Vector2i(Constants.PAINT_COLUMNS, Constants.PAINT_ROWS)
const IN_SCENE: Shader = preload("paint_in_scene.gdshader")

var _viewport: Viewport
var _rows: Rows
var _sheet: Sheet
var _overlay: Overlay


func _init(viewport: Viewport, rows: Rows) -> void:
	_viewport = viewport
	_rows = rows


## `kinds` are those of the style table.
func paint(frame: Frame, kinds: int) -> void:
	var camera: Camera3D = _viewport.get_camera_3d()
	var environment: Environment = camera.environment if camera.environment else frame.lens.world.environment
	# Such a background would take the overlay with it, behind the scene.
	var behind: bool = environment and environment.background_mode == Environment.BG_CANVAS
	var overlaid: int = kinds & Constants.TRAIT_PLAIN if Program.is_available() and not behind else 0
	if overlaid:
		if not _overlay:
			_overlay = Overlay.new(_viewport, _rows.textures.values())
		_overlay.paint(frame, _rows.atlas.size)
	elif _overlay:
		_overlay.rest()
	if kinds != overlaid:
		_paint_in_scene(frame, environment, kinds & ~overlaid)
	if _sheet:
		_sheet.set_visible(kinds != overlaid)


func rest() -> void:
	if _overlay:
		_overlay.rest()
	if _sheet:
		_sheet.set_visible(false)


func _paint_in_scene(frame: Frame, environment: Environment, kinds: int) -> void:
	if not _sheet:
		_sheet = Sheet.new(IN_SCENE, TILES)
		_rows.lend_textures(_sheet.material)
	var uniforms: Dictionary[StringName, Variant] = {
		&"painted_kinds": kinds,
		&"slot_count": frame.slot_count,
		&"pattern_time": frame.time,
		&"region": Rect2(frame.region),
		&"screen_size": Vector2(frame.screen),
		&"pixel_to_view": frame.lens.unproject(),
		&"up_in_view": frame.lens.to_view.basis.y,
		&"depth_is_offset": frame.depth_is_offset,
		&"camera": frame.lens.transform,
	}
	uniforms.merge(ToneCurve.uniforms_for(environment))
	for key: StringName in uniforms:
		_sheet.material.set_shader_parameter(key, uniforms[key])
	_sheet.place(frame.lens.world.scenario, frame.lens.cull_mask, frame.lens, Rect2(Vector2.ZERO, frame.screen))
