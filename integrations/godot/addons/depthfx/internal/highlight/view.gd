extends RefCounted
## The highlights of one viewport. Each frame: the atlas captures the subjects, a 2D pass finds
## distances along its rows, and a sheet in the user's own view compares with the scene and paints.

const Atlas := preload("../capture/atlas.gd")
const Canvas := preload("../capture/canvas.gd")
const Constants := preload("../generated/addon_constants.gd")
const Lens := preload("../capture/lens.gd")
const Probe := preload("probe.gd")
const Shape := preload("../capture/shape.gd")
const Sheet := preload("../capture/sheet.gd")
const SlotTable := preload("slot_table.gd")
const Subject := preload("subject.gd")
const Target := preload("../capture/target.gd")

## The sheet's cells; paint.gdshader has the same number.
const TILES: Vector2i = Vector2i(Constants.PAINT_COLUMNS, Constants.PAINT_ROWS)

var _viewport: Viewport
var _lens: Lens = Lens.new()
var _table: SlotTable = SlotTable.new()
var _paint: Sheet = Sheet.new(preload("paint.gdshader"), TILES)
var _probe: Probe
var _rows: Target
var _rows_canvas: Canvas
var _atlas: Atlas
var _subjects: Array[Subject] = []
## In the pixels of the 3D, which may be scaled: the viewport, and one pixel of a style.
var _screen: Rect2i
var _style_scale: float
var _warned: bool = false


func _init(viewport: Viewport) -> void:
	_viewport = viewport
	_probe = Probe.new(viewport.get_viewport_rid())
	_rows = Target.new(_probe.rid)
	_rows_canvas = Canvas.new(_rows.rid, preload("rows.gdshader"))
	_atlas = Atlas.new(_rows.rid)
	RenderingServer.viewport_set_disable_3d(_rows.rid, true)
	for material: ShaderMaterial in [_rows_canvas.material, _paint.material, _probe.sheet.material]:
		material.set_shader_parameter(&"atlas", _atlas.texture)
		material.set_shader_parameter(&"slots", _table.texture)
	_paint.material.set_shader_parameter(&"rows", _rows.texture)


func add(subject: Subject) -> void:
	if subject.view_id != get_instance_id():
		subject.view_id = get_instance_id()
		subject.shape = _atlas.new_shape(subject.root)
	_subjects.append(subject)


## Draws the subjects added since the last call.
func draw() -> void:
	_atlas.begin_frame()
	var on_screen: Array[Subject] = _select(_follow_camera())
	var debug: bool = _subjects.any(func(subject: Subject) -> bool: return subject.debug)
	_subjects.clear()
	_paint.set_visible(not on_screen.is_empty())
	if on_screen.is_empty():
		_atlas.display_in(null, _lens, false)
		return
	var shapes: Array[Shape] = []
	for subject: Subject in on_screen:
		shapes.append(subject.shape)
	_atlas.capture(_lens, Vector2(_screen.size) / 2.0, shapes)
	_atlas.display_in(_viewport if debug else null, _lens, false)
	on_screen = on_screen.filter(_has_slot)
	_table.write(on_screen, _style_scale)
	_find_rows(on_screen)
	_place_sheet(on_screen)
	_probe.measure(_viewport.find_world_3d().scenario, _lens, on_screen)


func _follow_camera() -> bool:
	var camera: Camera3D = _viewport.get_camera_3d() if _viewport.is_inside_tree() else null
	if not camera or _viewport.disable_3d or _viewport.use_xr:
		return false
	var stretch: Vector2 = _viewport.get_stretch_transform().get_scale()
	var size: Vector2 = (_viewport.get_visible_rect().size * stretch).round()
	var scaling: float = _viewport.scaling_3d_scale
	_screen = Rect2i(Vector2i.ZERO, Vector2i(size * scaling))
	_style_scale = stretch.y * scaling
	if not _screen.has_area():
		return false
	_lens.follow(camera, _screen.size, size.aspect())
	return true


func _select(has_camera: bool) -> Array[Subject]:
	var on_screen: Array[Subject] = []
	for subject: Subject in _subjects:
		var shape: Shape = subject.shape
		shape.body = Rect2i()
		if has_camera and subject.shown and shape.follow(_lens):
			shape.body = _lens.project(shape.bounds, _screen)
		if shape.body.has_area() and on_screen.size() == SlotTable.CAPACITY:
			_warn("more than %d highlights are on screen" % SlotTable.CAPACITY)
			shape.rest()
		elif shape.body.has_area():
			shape.margin = _table.reach_of(subject, _style_scale)
			on_screen.append(subject)
		else:
			shape.rest()
	return on_screen


func _has_slot(subject: Subject) -> bool:
	if not subject.shape.slot.has_area():
		_warn("the highlights cover more than %d pixels squared" % Atlas.MAX_SIDE)
	return subject.shape.slot.has_area()


func _warn(cause: String) -> void:
	if not _warned:
		_warned = true
		push_warning("depthfx: %s. Some are not drawn: hide those that matter least." % cause)


func _find_rows(subjects: Array[Subject]) -> void:
	_rows_canvas.clear()
	for i: int in subjects.size():
		var shape: Shape = subjects[i].shape
		if shape.margin > 0:
			var columns: Rect2i = shape.slot.grow_individual(shape.margin, 0, shape.margin, 0)
			# The slot's number rides in alpha, which no colour space changes.
			_rows_canvas.add(columns, Color(1, 1, 1, (i + 1) / float(SlotTable.CAPACITY)))
			_rows.resize(_atlas.size)
			_rows.render()


func _place_sheet(subjects: Array[Subject]) -> void:
	var region: Rect2i = subjects[0].shape.body
	for subject: Subject in subjects:
		region = region.merge(subject.shape.body.grow(subject.shape.margin + 1))
	var offset_depth: bool = (
		_viewport.msaa_3d != Viewport.MSAA_DISABLED
		or _viewport.use_taa
		or _viewport.scaling_3d_mode == Viewport.SCALING_3D_MODE_FSR2
		or _viewport.scaling_3d_mode == Viewport.SCALING_3D_MODE_METALFX_TEMPORAL
	)
	var material: ShaderMaterial = _paint.material
	material.set_shader_parameter(&"slot_count", subjects.size())
	material.set_shader_parameter(&"region", Rect2(region.intersection(_screen)))
	material.set_shader_parameter(&"screen_size", Vector2(_screen.size))
	material.set_shader_parameter(&"pixel_to_view", _lens.unproject())
	material.set_shader_parameter(&"depth_is_offset", offset_depth)
	material.set_shader_parameter(&"camera", _lens.transform)
	_paint.place(_viewport.find_world_3d().scenario, _lens.cull_mask, _lens, _screen)
