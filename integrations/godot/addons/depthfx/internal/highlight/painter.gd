extends RefCounted
## Paints the highlights of one viewport. Where the scene's depth can be had, that is on a canvas under
## the user's 2D, out of the reach of tone mapping, depth of field and TAA. Styles that are meant to
## glow, and all on Compatibility, go on a sheet in the 3D; on Compatibility that undoes tone mapping.

const Canvas := preload("../capture/canvas.gd")
const Constants := preload("../generated/addon_constants.gd")
const Lens := preload("../capture/lens.gd")
const SceneDepth := preload("scene_depth.gd")
const Sheet := preload("../capture/sheet.gd")
const ToneCurve := preload("tone_curve.gd")

const TILES: Vector2i = Vector2i(Constants.PAINT_COLUMNS, Constants.PAINT_ROWS)
const IN_SCENE: Shader = preload("paint_in_scene.gdshader")
const ON_CANVAS: Shader = preload("paint_on_canvas.gdshader")

var _viewport: Viewport
var _textures: Dictionary
var _grid: Mesh = Sheet.grid(TILES)
var _sheet: Sheet
var _canvas: Canvas
var _depth: SceneDepth
var _on_canvas: bool = false


## `textures` are the shaders' own, by name.
func _init(viewport: Viewport, textures: Dictionary) -> void:
	_viewport = viewport
	_textures = textures


## `kinds` is that of the slot table.
func paint(lens: Lens, screen: Vector2i, region: Rect2i, slot_count: int, kinds: int) -> void:
	var camera: Camera3D = _viewport.get_camera_3d()
	var environment: Environment = camera.environment if camera.environment else lens.world.environment
	# Such a background would take the canvas with it, behind the scene.
	var behind: bool = environment and environment.background_mode == Environment.BG_CANVAS
	var on_canvas: int = kinds & Constants.SLOT_PLAIN if SceneDepth.is_available() and not behind else 0
	var uniforms: Dictionary[StringName, Variant] = {
		&"slot_count": slot_count,
		&"region": Rect2(region),
		&"screen_size": Vector2(screen),
		&"pixel_to_view": lens.unproject(),
		&"up_in_view": lens.to_view.basis.y,
		&"depth_is_offset": _depth_is_offset(),
		&"camera": lens.transform,
	}
	_show_canvas(on_canvas != 0)
	if on_canvas:
		_depth.follow(camera, lens, screen)
		uniforms[&"scene_depth"] = _depth.texture
		uniforms[&"target_is_linear"] = _viewport.use_hdr_2d
		_set_uniforms(_canvas.material, uniforms, on_canvas)
		uniforms.erase(&"scene_depth")
	if kinds != on_canvas:
		if not _sheet:
			_sheet = Sheet.new(IN_SCENE, TILES)
			_set_uniforms(_sheet.material, _textures, 0)
		uniforms.merge(ToneCurve.uniforms_for(environment))
		_set_uniforms(_sheet.material, uniforms, kinds & ~on_canvas)
		_sheet.place(lens.world.scenario, lens.cull_mask, lens, Rect2(Vector2.ZERO, screen))
	if _sheet:
		_sheet.set_visible(kinds != on_canvas)


func rest() -> void:
	_show_canvas(false)
	if _sheet:
		_sheet.set_visible(false)


static func _set_uniforms(material: ShaderMaterial, uniforms: Dictionary, kinds: int) -> void:
	material.set_shader_parameter(&"painted_kinds", kinds)
	for key: StringName in uniforms:
		material.set_shader_parameter(key, uniforms[key])


func _show_canvas(shown: bool) -> void:
	if shown == _on_canvas:
		return
	_on_canvas = shown
	if not _canvas:
		# Godot sorts the very lowest layer last.
		_canvas = Canvas.new(_viewport.get_viewport_rid(), ON_CANVAS, RenderingServer.CANVAS_LAYER_MIN + 1)
		_depth = SceneDepth.new()
		_set_uniforms(_canvas.material, _textures, 0)
	if shown:
		_canvas.add_mesh(_grid)
	else:
		_canvas.clear()
		_depth.rest()


func _depth_is_offset() -> bool:
	return (
		_viewport.msaa_3d != Viewport.MSAA_DISABLED
		or _viewport.use_taa
		or _viewport.scaling_3d_mode == Viewport.SCALING_3D_MODE_FSR2
		or _viewport.scaling_3d_mode == Viewport.SCALING_3D_MODE_METALFX_TEMPORAL
	)
