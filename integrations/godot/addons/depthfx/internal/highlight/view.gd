extends RefCounted
## The highlights of one viewport. Each frame: the atlas captures the subjects, a 2D pass finds
## distances along its rows, and the painter compares with the scene and paints.
##
## While the camera stands still, only the subjects that stir take any script time, and a few others
## that are inspected in turn.

const Atlas := preload("../capture/atlas.gd")
const Canvas := preload("../capture/canvas.gd")
const Constants := preload("../generated/addon_constants.gd")
const Entry := preload("entry.gd")
const Lens := preload("../capture/lens.gd")
const Painter := preload("painter.gd")
const Probe := preload("probe.gd")
const Shape := preload("../capture/shape.gd")
const SlotTable := preload("slot_table.gd")
const Subject := preload("subject.gd")
const Target := preload("../capture/target.gd")

var _viewport: Viewport
var _lens: Lens = Lens.new()
var _table: SlotTable = SlotTable.new()
var _painter: Painter
var _probe: Probe
var _rows: Target
var _rows_canvas: Canvas
var _atlas: Atlas
## By row of the slot table.
var _entries: Array[Entry] = []
var _queue: Array[int] = []
var _measured: Array[Entry] = []
var _debugged: Array[Entry] = []
var _next_inspected: int = 0
var _all_due: bool = true
## In the pixels of the 3D, which may be scaled: the viewport, all that is painted, and one pixel of
## a style.
var _screen: Rect2i
var _region: Rect2i
var _style_scale: float
var _warned: bool = false


func _init(viewport: Viewport) -> void:
	_viewport = viewport
	_probe = Probe.new(viewport.get_viewport_rid())
	_rows = Target.new(_probe.rid)
	_rows_canvas = Canvas.new(_rows.rid, preload("rows.gdshader"))
	_atlas = Atlas.new(_rows.rid)
	_painter = Painter.new(viewport, {&"atlas": _atlas.texture, &"slots": _table.texture, &"rows": _rows.texture})
	RenderingServer.viewport_set_disable_3d(_rows.rid, true)
	for material: ShaderMaterial in [_rows_canvas.material, _probe.sheet.material]:
		material.set_shader_parameter(&"atlas", _atlas.texture)
		material.set_shader_parameter(&"slots", _table.texture)


func set_subjects(subjects: Array) -> void:
	var known: Dictionary[Subject, Entry] = {}
	for entry: Entry in _entries:
		known[entry.subject] = entry
	if subjects.size() > Constants.SLOT_CAPACITY:
		_warn("a viewport has more than %d highlights" % Constants.SLOT_CAPACITY)
	for list: Array in [_entries, _queue, _measured, _debugged]:
		list.clear()
	for subject: Subject in subjects.slice(0, Constants.SLOT_CAPACITY):
		var entry: Entry = known.get(subject)
		if not entry:
			entry = Entry.new(subject, _atlas.new_shape(subject.root), _queue)
		entry.row = _entries.size()
		entry.queued = false
		entry.undescribed = true
		_entries.append(entry)
	_next_inspected = 0
	_all_due = true


func draw() -> void:
	if _follow_camera():
		_atlas.begin_frame()
		_inspect_some()
		_update_slots()
	else:
		_all_due = true
		_region = Rect2i()
	_atlas.display_in(_viewport if _debugged and _region.has_area() else null, _lens, false)
	if not _region.has_area():
		_painter.rest()
		return
	_table.upload()
	_atlas.capture(_lens)
	_rows.resize(_atlas.size)
	_rows.render()
	_painter.paint(_lens, _screen.size, _region.intersection(_screen), _entries.size(), _table.kinds)
	_probe.measure(_lens.world.scenario, _lens, _measured)


func _follow_camera() -> bool:
	var camera: Camera3D = _viewport.get_camera_3d() if _viewport.is_inside_tree() else null
	if not camera or _viewport.disable_3d or _viewport.use_xr:
		return false
	var stretch: Vector2 = _viewport.get_stretch_transform().get_scale()
	var size: Vector2 = (_viewport.get_visible_rect().size * stretch).round()
	var scaling: float = _viewport.scaling_3d_scale
	_screen = Rect2i(Vector2i.ZERO, Vector2i(size * scaling))
	if not _screen.has_area():
		return false
	var cull_mask: int = _lens.cull_mask
	_all_due = _lens.follow(camera, _screen.size, size.aspect()) or _all_due or _style_scale != stretch.y * scaling
	_style_scale = stretch.y * scaling
	if cull_mask != _lens.cull_mask:
		for entry: Entry in _entries:
			entry.shape.inspect()
	return true


func _inspect_some() -> void:
	var meshes: int = 0
	for turn: int in _entries.size():
		_next_inspected = (_next_inspected + 1) % _entries.size()
		var entry: Entry = _entries[_next_inspected]
		entry.undescribed = true
		entry.wake()
		meshes += entry.shape.inspect()
		if meshes >= Shape.INSPECTED_MESHES:
			return


func _update_slots() -> void:
	var due: Array[Entry] = _entries
	_all_due = _all_due or 2 * _queue.size() > _entries.size()
	if not _all_due:
		due = []
		for row: int in _queue:
			due.append(_entries[row])
	for entry: Entry in due:
		entry.queued = true
		_follow(entry)
	for entry: Entry in due:
		_all_due = _all_due or not _keep_slot(entry)
	if _all_due:
		_arrange_all()
	_all_due = false
	_queue.clear()
	for entry: Entry in due:
		entry.queued = false
		if entry.subject.shown and entry.shape.is_restless():
			entry.wake()


## Finds its body on the screen.
func _follow(entry: Entry) -> void:
	if entry.undescribed:
		entry.describe()
		_list(_measured, entry, entry.subject.measured)
		_list(_debugged, entry, entry.subject.debug)
	var shape: Shape = entry.shape
	var drawn: bool = entry.subject.shown and shape.follow(_lens)
	shape.body = _lens.project(shape.bounds, _screen) if drawn else Rect2i()
	if shape.body.has_area():
		shape.margin = _table.reach_of(entry.subject, _style_scale)
	else:
		shape.rest()


static func _list(list: Array[Entry], entry: Entry, listed: bool) -> void:
	if not listed:
		list.erase(entry)
	elif not list.has(entry):
		list.append(entry)


func _keep_slot(entry: Entry) -> bool:
	var cell: Rect2i = entry.shape.cell
	if entry.shape.body.has_area() and not _atlas.rearrange(_lens, entry.shape):
		return false
	_enter(entry, entry.shape.cell != cell)
	return true


func _arrange_all() -> void:
	var shapes: Array[Shape] = []
	for entry: Entry in _entries:
		if entry.shape.body.has_area():
			shapes.append(entry.shape)
	_atlas.arrange(_lens, Vector2(_screen.size) / 2.0, shapes)
	_table.resize(_entries.size())
	_rows_canvas.clear()
	_region = Rect2i()
	for entry: Entry in _entries:
		_enter(entry, true)
	_probe.sheet.material.set_shader_parameter(&"up_in_view", _lens.to_view.basis.y)


func _enter(entry: Entry, has_new_cell: bool) -> void:
	var shape: Shape = entry.shape
	_table.write(entry, _lens, _style_scale)
	if shape.slot.has_area():
		var painted: Rect2i = shape.body.grow(shape.margin + 1)
		_region = _region.merge(painted) if _region.has_area() else painted
		if has_new_cell:
			# The slot's number rides in alpha, which no colour space changes.
			var number: float = (entry.row + 1) / float(Constants.SLOT_CAPACITY)
			_rows_canvas.add(shape.cell, Color(1, 1, 1, 0.5 + 0.5 * number))
	elif shape.body.has_area():
		_warn("the highlights cover more than %d pixels squared" % Atlas.MAX_SIDE)


func _warn(cause: String) -> void:
	if not _warned:
		_warned = true
		push_warning("depthfx: %s. Some are not drawn: remove those that matter least." % cause)
