@tool
@static_unload
extends RefCounted
## The holes of one viewport: it has its subjects measured in turn, and opens and closes their holes.

const Constants := preload("../generated/addon_constants.gd")
const Entry := preload("../highlight/entry.gd")
const Frame := preload("../highlight/frame.gd")
const Hole := preload("hole.gd")
const Holes := preload("holes.gd")
const Lens := preload("../capture/lens.gd")
const Marks := preload("marks.gd")
const Probe := preload("probe.gd")
const Scenery := preload("scenery.gd")

const SUBJECT_INTERVAL_MSEC: int = 50

## Instance ids, by that of the viewport.
static var _of_viewports: Dictionary[int, int] = {}

var probe: Probe

var _viewport_id: int
var _scenery: Scenery
## By the instance id of their subject.
var _holes: Dictionary[int, Hole] = {}
var _open: Array[Hole] = []
var _footings: PackedVector4Array = []
var _eye: Vector3
var _last_usec: int = Time.get_ticks_usec()
var _suspends_occluders: bool = false


## Whether a point of the world lies inside the middle of the holes' edge.
static func contain(viewport: Viewport, point: Vector3) -> bool:
	var id: int = _of_viewports.get(viewport.get_instance_id(), 0) if viewport else 0
	return id != 0 and point.is_finite() and (instance_from_id(id) as Holes).has_point(point)


func _init(viewport: Viewport, scenery: Scenery) -> void:
	_viewport_id = viewport.get_instance_id()
	_scenery = scenery
	_of_viewports[_viewport_id] = get_instance_id()
	probe = Probe.new(viewport.get_viewport_rid())


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_of_viewports.erase(_viewport_id)
		var viewport: Viewport = instance_from_id(_viewport_id) as Viewport
		if viewport and _suspends_occluders:
			RenderingServer.viewport_set_use_occlusion_culling(viewport.get_viewport_rid(), viewport.use_occlusion_culling)


## Before the frame is drawn, once the entries have their slots.
func update(frame: Frame, entries: Array[Entry]) -> void:
	var listed: Dictionary[Hole, Entry] = {}
	for entry: Entry in entries:
		Marks.spare(entry.subject.root)
		if entry.subject.opacity > 0.0 and entry.shape.slot.has_area() and Marks.exist():
			var id: int = entry.subject.get_instance_id()
			if not _holes.has(id):
				_holes[id] = Hole.new()
			_holes[id].follow(entry.subject.style, entry.shape.world_bounds)
			listed[_holes[id]] = entry
	_advance(listed)
	_eye = frame.lens.transform.origin
	for hole: Hole in _open:
		hole.aim(frame.lens)
		_scenery.cut(frame.lens, hole.cone(frame.lens, true), hole.floor_height() - hole.radius)
	_keep_footings(listed)
	if _open:
		_scenery.add_view(_pack(frame), _open.any(_is_soft))
	_suspend_occluders(not _open.is_empty())
	if frame.region.has_area():
		_measure_one(frame.lens, listed)


## For a viewport that shows no 3D.
func shut() -> void:
	_holes.clear()
	_open.clear()
	_suspend_occluders(false)


func are_open() -> bool:
	return not _open.is_empty()


func has_point(point: Vector3) -> bool:
	var nearest: Hole = _open[0] if _open else null
	var beyond: float = 1e30
	for hole: Hole in _open:
		var own: float = hole.beyond(point - _eye)
		var reach: float = minf(hole.radius, nearest.radius) / Constants.MERGE_DIVISOR
		nearest = hole if own < beyond else nearest
		beyond = minf(beyond, own) - maxf(reach - absf(beyond - own), 0.0) ** 2 / (4.0 * reach)
	for footing: Vector4 in _footings:
		var offset: Vector3 = point - _eye - Vector3(footing.x, footing.y, footing.z)
		var inside: float = footing.w - maxf(offset.slide(Vector3.UP).length(), absf(offset.y + footing.w))
		beyond = maxf(beyond, Constants.LIMIT_STEEPNESS * inside)
	return nearest and beyond < -nearest.edge_width / 2.0


static func _is_soft(hole: Hole) -> bool:
	return hole.style.cutout_edge == DepthFXStyle.Edge.SOFT


## A hole serves the camera, which may move while the game is slowed or stopped.
func _take_seconds() -> float:
	var real: float = (Time.get_ticks_usec() - _last_usec) / 1e6
	_last_usec = Time.get_ticks_usec()
	var scaled: float = (Engine.get_main_loop() as SceneTree).root.get_process_delta_time()
	return scaled / Engine.time_scale if Engine.time_scale > 0.0 else real


## Those that are open keep their places, and any more wait for one.
func _advance(listed: Dictionary[Hole, Entry]) -> void:
	var seconds: float = _take_seconds()
	for id: int in _holes.keys():
		var hole: Hole = _holes[id]
		var was_open: bool = hole.opening > 0.0
		hole.is_wanted = hole.is_wanted and listed.has(hole)
		if was_open or _open.size() < Constants.MAX_CUTOUTS:
			hole.advance(seconds)
		if hole.opening > 0.0 and not was_open:
			_open.append(hole)
		elif hole.opening == 0.0:
			_open.erase(hole)
			if not listed.has(hole):
				_holes.erase(id)


## Those of subjects that stand in another's hole.
func _keep_footings(listed: Dictionary[Hole, Entry]) -> void:
	_footings.clear()
	if _open.is_empty():
		return
	for own: Hole in listed:
		var footing: Vector4 = own.footing(_eye)
		if _footings.size() < Constants.MAX_CUTOUTS and _open.any(func(hole: Hole) -> bool: return hole.may_cut(footing)):
			_footings.append(footing)


## As cut.gdshaderinc reads it.
func _pack(frame: Frame) -> PackedVector4Array:
	var back: Vector3 = frame.lens.transform.basis.z
	var packed: PackedVector4Array = [
		Vector4(_eye.x, _eye.y, _eye.z, _open.size()),
		Vector4(back.x, back.y, back.z, float(not frame.lens.orthogonal)),
		Vector4(frame.screen.x, frame.screen.y, _footings.size(), 0),
	]
	for hole: Hole in _open:
		packed.append_array(hole.pack())
	return packed + _footings


## Takes the one that has waited longest. Nothing is drawn for a subject with nothing cuttable before it.
func _measure_one(lens: Lens, listed: Dictionary[Hole, Entry]) -> void:
	var now: int = Time.get_ticks_msec()
	var chosen: Hole
	var oldest: int = now - SUBJECT_INTERVAL_MSEC
	for hole: Hole in listed:
		if hole.last_probed_msec < oldest:
			oldest = hole.last_probed_msec
			chosen = hole
	if not chosen or not probe.is_ready():
		return
	chosen.last_probed_msec = now
	chosen.aim(lens)
	if _scenery.stage(lens, chosen.cone(lens, false), chosen.floor_height()):
		probe.measure(_scenery.stage_of(lens.world), lens, listed[chosen], chosen)
	else:
		chosen.is_wanted = false


## They would cull the room that a hole shows.
func _suspend_occluders(suspends: bool) -> void:
	var viewport: Viewport = instance_from_id(_viewport_id) as Viewport
	if viewport.use_occlusion_culling and (suspends or _suspends_occluders):
		RenderingServer.viewport_set_use_occlusion_culling(viewport.get_viewport_rid(), not suspends)
	_suspends_occluders = suspends
