@tool
extends RefCounted
## The highlights of one viewport. Each frame: the atlas captures the subjects, a pass finds distances
## along its rows, and the painter compares with the scene and paints.
##
## While the camera stands still, only the subjects that stir take any script time, and a few others
## that are inspected in turn.

const Atlas := preload("../capture/atlas.gd")
const Constants := preload("../generated/addon_constants.gd")
const Entry := preload("entry.gd")
const Frame := preload("frame.gd")
const Holes := preload("../cutout/holes.gd")
const Lens := preload("../capture/lens.gd")
const Painter := preload("painter.gd")
const Probe := preload("probe.gd")
const Rows := preload("rows.gd")
const Scenery := preload("../cutout/scenery.gd")
const Shape := preload("../capture/shape.gd")
const SlotTable := preload("slot_table.gd")
const StyleTable := preload("style_table.gd")
const Subject := preload("subject.gd")

## Subjects may move this many pixels before the blockers' slot has to grow.
const BLOCKER_SLACK: int = 32

var _viewport: Viewport
var _frame: Frame = Frame.new()
var _lens: Lens = _frame.lens
var _slots: SlotTable = SlotTable.new()
var _styles: StyleTable = StyleTable.new()
var _painter: Painter
var _probe: Probe
var _rows: Rows
var _atlas: Atlas
var _scenery: Scenery
## Null until a subject has a cut-out.
var _holes: Holes
## By row of the slot table, and then the blockers.
var _entries: Array[Entry] = []
var _queue: Array[int] = []
var _measured: Array[Entry] = []
var _cutting: Array[Entry] = []
var _debugged: Array[Entry] = []
## All blockers share one slot, round all that is painted. This shape holds it, and has no meshes.
var _shield: Shape
var _next_inspected: int = 0
var _all_due: bool = true
var _screen: Rect2i
var _region: Rect2i
var _warned: bool = false


func _init(viewport: Viewport, scenery: Scenery) -> void:
	_scenery = scenery
	_viewport = viewport
	_probe = Probe.new(viewport.get_viewport_rid())
	_rows = Rows.new(_probe.rid, _slots.texture.get_rid(), _styles.texture.get_rid())
	_rows.textures[&"patterns"] = _styles.patterns.texture.get_rid()
	_rows.lend_textures(_probe.sheet.material)
	_atlas = _rows.atlas
	_shield = _atlas.new_shape(null)
	_painter = Painter.new(viewport, _rows)


func set_subjects(subjects: Array) -> void:
	var known: Dictionary[Subject, Entry] = {}
	for entry: Entry in _entries:
		known[entry.subject] = entry
	var blockers: Array = subjects.filter(func(subject: Subject) -> bool: return subject.blocks)
	var marked: Array = subjects.filter(func(subject: Subject) -> bool: return not subject.blocks)
	if marked.size() > Constants.SLOT_CAPACITY:
		_warn("a viewport has more than %d highlights" % Constants.SLOT_CAPACITY)
	for list: Array in [_entries, _queue, _measured, _cutting, _debugged]:
		list.clear()
	_styles.clear()
	_frame.slot_count = mini(marked.size(), Constants.SLOT_CAPACITY)
	_slots.resize(_frame.slot_count + 1)
	for subject: Subject in marked.slice(0, _frame.slot_count) + blockers:
		var entry: Entry = known.get(subject)
		if not entry:
			entry = Entry.new(subject, _atlas.new_shape(subject.root), _queue)
		entry.row = _entries.size()
		entry.style_count = 0
		entry.queued = false
		entry.undescribed = true
		_entries.append(entry)
	_next_inspected = 0
	_all_due = true


func draw(time: float) -> void:
	_frame.time = time
	var sees: bool = _follow_camera()
	if sees:
		_atlas.begin_frame()
		_slots.begin_frame(_lens)
		_inspect_some()
		_update_slots()
	else:
		_all_due = true
		_region = Rect2i()
	_frame.region = _region.intersection(_screen)
	_update_holes(sees)
	_atlas.display_in(_viewport if _debugged and _region.has_area() else null, _rows.textures[&"atlas"], _lens, false)
	if not _frame.region.has_area():
		_painter.rest()
		return
	_slots.upload()
	_styles.upload()
	_styles.patterns.upload()
	_atlas.capture(_lens)
	_rows.render(_frame.slot_count)
	_painter.paint(_frame, _styles.get_kinds())
	if _measured:
		_probe.measure(_frame, _measured)


func has_open_holes() -> bool:
	return _holes and _holes.are_open()


func _follow_camera() -> bool:
	var cull_mask: int = _lens.cull_mask
	var lod_bias: float = _lens.lod_bias
	var scale: float = _frame.style_scale
	if not _frame.follow(_viewport):
		return false
	_screen = Rect2i(Vector2i.ZERO, _frame.screen)
	_all_due = _all_due or _frame.moved
	if cull_mask != _lens.cull_mask or lod_bias != _lens.lod_bias or scale != _frame.style_scale:
		_all_due = true
		for entry: Entry in _entries:
			entry.undescribed = true
			entry.shape.refresh()
	return true


func _update_holes(sees: bool) -> void:
	if _cutting and not _holes:
		_holes = Holes.new(_viewport, _scenery)
		_rows.lend_textures(_holes.probe.sheet.material)
		# That has the atlas drawn before both probes.
		RenderingServer.viewport_set_parent_viewport(_probe.rid, _holes.probe.rid)
	if _holes and sees:
		_holes.update(_frame, _cutting)
	elif _holes:
		_holes.shut()


func _inspect_some() -> void:
	var meshes: int = 0
	for turn: int in _entries.size():
		var entry: Entry = _entries[_next_inspected]
		meshes += entry.shape.count_meshes()
		if turn > 0 and meshes > Shape.INSPECTED_MESHES:
			return
		_next_inspected = (_next_inspected + 1) % _entries.size()
		if entry.subject.inspect.is_valid():
			entry.subject.inspect.call()
		entry.shape.inspect()
		# The layer that it stands in may have come, gone or changed.
		if entry.row < _frame.slot_count and entry.shape.slot.has_area() and not (entry.queued or _all_due):
			_slots.write_wading(entry, _lens)


func _update_slots() -> void:
	var due: Array[Entry] = _entries
	if not _all_due:
		due = []
		for row: int in _queue:
			due.append(_entries[row])
	var screen: Rect2 = _screen
	var restless: Array[Entry] = []
	for entry: Entry in due:
		entry.queued = true
		if entry.undescribed:
			_describe(entry)
		if entry.follow(_lens, screen):
			restless.append(entry)
	_all_due = _all_due or due.size() > maxi(_entries.size() >> 1, Shape.INSPECTED_MESHES)
	for entry: Entry in due:
		_all_due = _all_due or not _keep_slot(entry)
		entry.queued = false
	if _all_due or (_has_blockers() and not _shield.body.encloses(_region.intersection(_screen)) and _region.has_area()):
		_arrange_all()
	_all_due = false
	_queue.clear()
	for entry: Entry in restless:
		entry.wake()


func _describe(entry: Entry) -> void:
	entry.describe(_styles, _frame.style_scale)
	_list(_measured, entry, entry.subject.measured)
	_list(_cutting, entry, entry.subject.has_cutout() and not Engine.is_editor_hint())
	_list(_debugged, entry, entry.subject.debug)


static func _list(list: Array[Entry], entry: Entry, listed: bool) -> void:
	if not listed:
		list.erase(entry)
	elif not list.has(entry):
		list.append(entry)


func _has_blockers() -> bool:
	return _entries.size() > _frame.slot_count


func _keep_slot(entry: Entry) -> bool:
	if entry.subject.blocks:
		_place_blocker(entry)
		return true
	var cell: Rect2i = entry.shape.cell
	if not entry.seen.has_area():
		_slots.erase(entry.row)
		return true
	if not _atlas.rearrange(_lens, entry.shape):
		return false
	_slots.write(entry, entry.shape, _lens)
	_region = _region.merge(entry.painted) if _region.has_area() else entry.painted
	if entry.shape.cell != cell:
		_rows.add_cell(entry.shape.cell, entry.row)
	return true


func _arrange_all() -> void:
	var seen: Array[Entry] = []
	var shapes: Array[Shape] = []
	_region = Rect2i()
	for entry: Entry in _entries.slice(0, _frame.slot_count):
		if entry.seen.has_area():
			_region = _region.merge(entry.painted) if shapes else entry.painted
			seen.append(entry)
			shapes.append(entry.shape)
		else:
			_slots.erase(entry.row)
	_shield.body = _region.grow(BLOCKER_SLACK).intersection(_screen) if shapes and _has_blockers() else Rect2i()
	_shield.rest()
	if _shield.body.has_area():
		shapes.append(_shield)
	_atlas.arrange(_lens, Vector2(_screen.size) / 2.0, shapes)
	_enter_all(seen)
	if _shield.body.has_area() and not _shield.slot.has_area():
		# To show what should be blocked would be worse than to show nothing.
		_warn("the highlights and blockers cover more than %d pixels squared" % Atlas.MAX_SIDE)
		_region = Rect2i()
	_slots.write_blockers(_frame.slot_count, _shield.body, _shield.slot.position)
	for entry: Entry in _entries.slice(_frame.slot_count):
		_place_blocker(entry)


func _enter_all(seen: Array[Entry]) -> void:
	var has_cells: bool = _rows.clear_cells()
	for entry: Entry in seen:
		var shape: Shape = entry.shape
		if not shape.slot.has_area():
			_slots.erase(entry.row)
			_warn("the highlights cover more than %d pixels squared" % Atlas.MAX_SIDE)
			continue
		_slots.write(entry, shape, _lens)
		if has_cells:
			_rows.add_cell(shape.cell, entry.row)


func _place_blocker(entry: Entry) -> void:
	entry.shape.body = entry.seen.intersection(_shield.body)
	if entry.shape.body.has_area() and _shield.slot.has_area():
		_atlas.share(_lens, entry.shape, _shield)
	else:
		entry.shape.rest()


func _warn(cause: String) -> void:
	if not _warned:
		_warned = true
		push_warning("depthfx: %s. Some are not drawn: remove those that matter least." % cause)
