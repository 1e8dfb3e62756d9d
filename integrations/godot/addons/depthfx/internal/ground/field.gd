@tool
extends RefCounted
## The library's field, through the extension.

const Cache := preload("cache.gd")
const Constants := preload("../generated/addon_constants.gd")
const Native := preload("native.gd")

const MISSING: String = (
	"depthfx: ground needs the extension in addons/depthfx/native, which is missing or not built "
	+ "for this platform. If it was just added, restart the editor."
)
const WIDEST_EDGE_CELLS: float = 49.0
## On a base of more parts than this, to read the layer for the GPU can take longer than a frame. That
## is then left to the thread, which no frame waits for.
const FEW_PARTS: int = 16
## Nor does a frame wait while the thread's work takes longer than this, as for a crowd.
const SHORT_WORK_USEC: int = 4000

var cell_size: float
var depth: float
var storeys: int
var edge_width: float
## Of the vertex colours that give the share of the depth, from 0 for red; negative for none.
var color_channel: int = -1
## From the field's own coordinates, in which base and captures are given, to the world.
var pose: Transform3D
## Its clock, with what is queued. And a count that grows when all tracks are replaced, which makes
## captures on their way back worthless.
var time: float = 0.0
var generation: int = 0
## Its base is still coming in, so it is not worth reading yet.
var unfinished: bool = false

var _native: Native = Native.new()
## By camera.
var _caches: Dictionary[int, Cache] = {}
## The next frame has presses, a new depth or a camera that moves, which are worth the thread.
var _has_work: bool = false
var _unstarted: bool = false
var _parts: Dictionary[int, bool] = {}
var _posed_frame: int = -1
## The last arguments that `configure` took, and a change of them that is queued.
var _settings: Array = []
var _change: Change


## New settings, which any thread may hand to the field.
class Change:
	var settings: Array
	var is_done: bool = false
	var is_refused: bool = false

	func apply(field: RefCounted) -> void:
		is_refused = field.callv(&"configure", settings) != 0.0
		is_done = true


func _notification(what: int) -> void:
	# The thread may be filling a cache's reading.
	if what == NOTIFICATION_PREDELETE:
		_native.wait()


static func is_available() -> bool:
	return Native.is_available()


## While it is, what can be put off to a later frame should be.
func is_busy() -> bool:
	return _may_lag() and _native.is_busy()


## Makes the field, or changes it and keeps its tracks; `storeys` cannot change. False after an
## error, which is logged and changes nothing.
func configure(preset: int, cell: float, layer_depth: float, storey_count: int, budget_bytes: int) -> bool:
	if cell <= 0.0 or layer_depth <= 0.0:
		push_error("depthfx: a ground's depth and cell_size must be above 0.")
		return false
	if _native.run(&"configure", [preset, cell, layer_depth, storey_count, budget_bytes]) != 0.0:
		return false
	_settings = [preset, cell, layer_depth, storey_count, budget_bytes]
	cell_size = cell
	depth = layer_depth
	storeys = storey_count
	generation = int(_get_info()[1])
	return true


## As `configure`, but on the thread, since every track is resampled. `finish_change` must follow.
func queue_depth(layer_depth: float) -> void:
	_change = Change.new()
	_change.settings = _settings.duplicate()
	_change.settings[2] = layer_depth
	_native.queue(_change.apply.bind(_native.object))
	_has_work = true


func is_changing() -> bool:
	return _change != null


## Takes the result of `queue_depth` if it has come, or with `waits` in any case. False if it was refused.
func finish_change(waits: bool) -> bool:
	if waits:
		_native.flush()
	elif _native.is_busy() or not _change.is_done:
		return true
	var done: Change = _change
	_change = null
	if not done.is_refused:
		_settings = done.settings
		depth = _settings[2]
		generation = int(_get_info()[1])
	return not done.is_refused


func set_cover(steepest: float, edge: float) -> void:
	edge_width = minf(edge, WIDEST_EDGE_CELLS * cell_size)
	_native.run(&"set_cover", [steepest, edge_width])


func set_pose(rigid: Transform3D) -> void:
	var turn: Quaternion = rigid.basis.get_rotation_quaternion()
	pose = rigid
	_posed_frame = Engine.get_process_frames()
	_native.run(&"set_pose", [pose.origin.x, pose.origin.y, pose.origin.z, turn.x, turn.y, turn.z, turn.w])


## Adds those of `count` triangles that look up to the next part of the base. `surface` has the bytes of
## vertices, indices and colours; the last two may be empty.
func add_faces(surface: Array, first: int, count: int, to: Transform3D) -> void:
	_native.run(&"add_faces", surface + [first, count, signf(to.basis.determinant()), color_channel] + _columns(to))


## An attribute of `width` floats for each corner, once no edge is longer than `longest` under `turn`.
## With a width of 0, it is whether the corner is pinned. `surface` has the bytes of vertices, indices
## and that attribute. With `upright`, only the faces that look up are kept.
func refine(surface: Array, width: int, longest: float, turn: Basis, upright: bool) -> PackedByteArray:
	var numbers: Array = [width, longest, edge_width, signf(turn.determinant()) if upright else 0.0]
	return Native.bytes(_native.ask(&"refine", surface + numbers + _columns(Transform3D(turn))))


## Takes the place of a base of faces. `to_field` takes a column, a value and a row of the floats in
## `samples` to the field's own coordinates, and `border` is how many samples it goes on past the last.
## Returns the least and the most value. With no samples, there is no such base.
func set_heights(samples: PackedByteArray, columns: int, to_field: Transform3D, border: float) -> Vector2:
	var found: PackedFloat64Array = Native.numbers(
		_native.run(&"set_heights", [samples, columns, border] + _columns(to_field))
	)
	return Vector2(found[0], found[1]) if found else Vector2.ZERO


## The same for shares of the depth, which go on without end.
func set_shares(samples: PackedByteArray, columns: int, to_field: Transform3D) -> void:
	_native.run(&"set_shares", [samples, columns, 0] + _columns(to_field))


## Replaces a part of the base by the faces added since the last call, and returns their number.
func set_part(part: int) -> int:
	var faces: int = _native.run(&"set_part", [part])
	_parts[part] = true
	if faces == 0:
		_parts.erase(part)
	return faces


## Once a frame, before that frame's presses.
func advance(seconds: float, refill: float) -> void:
	# The last frame was not drawn, as on a server.
	if _unstarted:
		_native.flush()
	elif not RenderingServer.frame_pre_draw.is_connected(_start):
		# After all else that listens, so that none of that waits for the thread.
		RenderingServer.frame_pre_draw.connect(_start, CONNECT_ONE_SHOT)
	_unstarted = true
	time += seconds
	_native.queue(Callable(_native.object, &"advance").bind(seconds, refill))


func get_lost_tiles() -> int:
	return int(_get_info()[2])


func query(point: Vector3) -> Dictionary:
	var values: PackedFloat64Array = Native.numbers(_native.ask(&"query", [point.x, point.y, point.z]))
	if values.is_empty():
		return {}
	return {
		"height": values[0],
		"ground_height": values[1],
		"normal": Vector3(values[2], values[3], values[4]),
		"dent": values[5],
		"packing": values[6],
		"actor": int(values[7]),
		"age": maxf(_get_info()[0] - values[8], 0.0) if values[7] != 0.0 else 0.0,
	}


## The plane over the rims round a box that stands in the layer and rises out of it; else all zero.
func level_round(box: AABB) -> Plane:
	var centre: Vector3 = box.get_center()
	# The untouched top, the rims' height, and the slopes along X and Z.
	var found: PackedFloat64Array = Native.numbers(_native.ask(&"find_level", [centre.x, centre.y, centre.z]))
	if found.is_empty() or box.end.y <= found[0] or box.position.y > found[0] + depth:
		return Plane()
	return Plane(Vector3(-found[2], 1.0, -found[3]).normalized(), Vector3(centre.x, found[0] + found[1], centre.z))


func save() -> PackedByteArray:
	return Native.bytes(_native.run(&"save"))


func restore(bytes: PackedByteArray) -> bool:
	return _run_with_clock(&"load", [bytes])


## Areas are in the field's own coordinates, and their heights do not count.
func clear(area: AABB) -> void:
	_native.run(&"clear", _corners(area))


func restart() -> void:
	_run_with_clock(&"restart", [])


func write_changes(area: AABB, since: int, most_bytes: int) -> Dictionary:
	var written: PackedByteArray = Native.bytes(_native.run(&"write_changes", _corners(area) + [since, most_bytes]))
	if written.is_empty():
		return {}
	# Two numbers come before the packet.
	var revision: int = int(written.decode_double(0))
	return {"bytes": written.slice(16), "revision": revision, "changes_left": int(written.decode_double(8))}


func apply_changes(packet: PackedByteArray) -> bool:
	return _run_with_clock(&"apply_changes", [packet])


## Each shot is a slot of `atlas`, an actor, its flags, its cells and the box round it. The slot, unless it is empty,
## shows those cells from below, two samples a cell, between the heights `level` and `level + span`. `age` is the
## seconds since the picture was taken.
func queue_captures(atlas: Image, shots: Array[Array], level: float, span: float, age: float) -> void:
	_native.queue(_press_captures.bind(_native.object, atlas, shots, level, span, age))
	_has_work = true


func press_shape(shape: Shape3D, place: Transform3D, actor: int, part: int) -> void:
	_native.run(&"press_shape", _describe_press(shape, place, actor, part, 0))


func queue_shape(shape: Shape3D, place: Transform3D, actor: int, part: int, flags: int) -> void:
	_native.queue(Callable(_native.object, &"press_shape").bindv(_describe_press(shape, place, actor, part, flags)))
	_has_work = true


## Uploads what changed round `centre` for one camera, and returns the uniforms of ground.gdshaderinc.
func upload(view: int, centre: Vector3) -> Dictionary[StringName, Variant]:
	if not _caches.has(view):
		_caches[view] = Cache.new(_native, view, storeys)
	_has_work = _has_work or _caches[view].would_move(centre)
	return _caches[view].upload(centre, (_may_lag() or unfinished) and _posed_frame != Engine.get_process_frames())


static func _press_captures(
	field: RefCounted, atlas: Image, shots: Array[Array], level: float, span: float, age: float
) -> void:
	for shot: Array in shots:
		var slot: Rect2i = shot[0]
		var cells: Rect2i = shot[3]
		var box: AABB = shot[4]
		var centre: Vector3 = box.get_center()
		if slot.has_area():
			var place: Array = [cells.position.x, cells.position.y, cells.size.x, cells.size.y, level, span]
			var actor: Array = [box.end.y - level, age, centre.x, centre.y, centre.z]
			field.callv(&"press_capture", [atlas.get_region(slot).get_data(), shot[1], shot[2]] + place + actor)


static func _columns(transform: Transform3D) -> Array:
	var numbers: Array = []
	for column: Vector3 in [transform.basis.x, transform.basis.y, transform.basis.z, transform.origin]:
		numbers.append_array([column.x, column.y, column.z])
	return numbers


static func _corners(area: AABB) -> Array:
	return [area.position.x, area.position.z, area.end.x, area.end.z]


## `place` is in the world. A shape that is no sphere, capsule or box presses as the box round it.
static func _describe_press(shape: Shape3D, place: Transform3D, actor: int, part: int, flags: int) -> Array:
	var kind: int = Constants.SHAPE_BOX
	# A sphere's and a capsule's radius is X, and half the capsule's straight part Y.
	var half: Vector3
	var scale: Vector3 = place.basis.get_scale().abs()
	var at: Vector3 = place.origin
	if shape is SphereShape3D:
		kind = Constants.SHAPE_SPHERE
		half = scale * (shape as SphereShape3D).radius
	elif shape is CapsuleShape3D:
		var capsule: CapsuleShape3D = shape
		kind = Constants.SHAPE_CAPSULE
		half = scale * Vector3(capsule.radius, capsule.height / 2.0 - capsule.radius, 0.0)
	elif shape is BoxShape3D:
		half = scale * (shape as BoxShape3D).size / 2.0
	else:
		var box: AABB = shape.get_debug_mesh().get_aabb()
		half = scale * box.size / 2.0
		at = place * box.get_center()
	var turn: Quaternion = place.basis.get_rotation_quaternion()
	return [kind, actor, part, flags, at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, half.x, half.y, half.z]


## The clock, the generation and the lost tiles.
func _get_info() -> PackedFloat64Array:
	return Native.numbers(_native.ask(&"get_info"))


## For a method that may set the clock. False if it returns an error.
func _run_with_clock(method: StringName, arguments: Array) -> bool:
	var succeeded: bool = not _native.run(method, arguments)
	time = _get_info()[0]
	generation = int(_get_info()[1])
	return succeeded


## An editor that is idle draws no frames, in which the thread's work could show up.
func _may_lag() -> bool:
	var is_slow: bool = _parts.size() > FEW_PARTS or _native.last_usec > SHORT_WORK_USEC or is_changing()
	return is_slow and not Engine.is_editor_hint()


func _start() -> void:
	_unstarted = false
	if is_busy():
		return
	if not _has_work and (unfinished or not _may_lag()):
		_native.flush()
		return
	_has_work = false
	_native.wait()
	for cache: Cache in [] if unfinished else _caches.values():
		cache.read_ahead()
	_native.start()
