@tool
extends RefCounted
## Captures from below the pressers that touch one layer, and presses its field with what comes back.

const Atlas := preload("../capture/atlas.gd")
const Constants := preload("../generated/addon_constants.gd")
const Field := preload("field.gd")
const Lens := preload("../capture/lens.gd")
const Presser := preload("presser.gd")
const Readback := preload("../capture/readback.gd")
const Shape := preload("../capture/shape.gd")

const SAMPLES: int = Constants.CAPTURE_SAMPLES
const MOST_CELLS: int = 512
const MOST_STALLS_A_SECOND: float = 15.0
## Looks along +Y, with +X to the right and +Z at the top.
const LOOKING_UP: Basis = Basis(Vector3.RIGHT, Vector3.BACK, Vector3.DOWN)

var _field: Field
var _cell_size: float
var _atlas: Atlas = Atlas.new(RID())
var _readback: Readback = Readback.new()
var _lens: Lens = Lens.new()
var _tracked: Dictionary[Presser, Tracked] = {}
## On the field's clock, which stands still while the game is paused.
var _last_time: float = -INF
var _next_inspected: int = 0
var _warned: bool = false


## One presser, as this layer knows it.
class Tracked:
	var presser: Presser
	var root: Node
	var shape: Shape
	var box: AABB
	var cells: Rect2i
	## The presser's count at the last capture; -1 if it was not in that one.
	var teleports: int = -1
	var fitted: bool = true


func _init(field: Field) -> void:
	_field = field
	_lens.orthogonal = true
	_lens.sees_all = true
	_readback.arrived.connect(_press)


## `layer` is the box round the hard ground, in the field's own coordinates.
func take(ground: Node3D, layer: AABB, rate: float, debug: bool) -> void:
	var time: float = _field.time
	var limit: float = minf(rate, MOST_STALLS_A_SECOND) if Readback.stalls() else rate
	# A frame that comes a little early must not halve the rate.
	if absf(time - _last_time) * limit < 0.9 or _field.is_busy():
		return
	_last_time = time
	_cell_size = _field.cell_size
	_lens.near = _field.cell_size
	_lens.pitch = Vector2(1, -1) * _field.cell_size / SAMPLES
	var touching: Array[Tracked] = _find_touching(ground.get_world_3d(), layer)
	if not touching.is_empty():
		_capture(touching, time)
	_atlas.display_in(ground.get_viewport() if debug else null, _atlas.texture, _lens, true)


func _find_touching(world: World3D, layer: AABB) -> Array[Tracked]:
	var known: Dictionary[Presser, Tracked] = _tracked
	var touching: Array[Tracked] = []
	# A rim may stand about as high again as the layer.
	var reach: AABB = layer.grow(2.0 * _field.depth)
	_tracked = {}
	_atlas.begin_frame()
	_lens.transform = _field.pose
	var pressers: Array[Presser] = Presser.all_in(world, false)
	var meshes: int = 0
	for turn: int in pressers.size():
		_next_inspected = (_next_inspected + 1) % pressers.size()
		var tracked: Tracked = known.get(pressers[_next_inspected])
		if tracked:
			tracked.shape.inspect()
		meshes += tracked.shape.count_meshes() if tracked else 1
		if meshes >= Shape.INSPECTED_MESHES:
			break
	for presser: Presser in pressers:
		var tracked: Tracked = known.get(presser)
		if not tracked or tracked.root != presser.root:
			tracked = Tracked.new()
			tracked.presser = presser
			tracked.root = presser.root
			tracked.shape = _atlas.new_shape(presser.root)
		_tracked[presser] = tracked
		tracked.shape.select(presser.mask, presser.all_meshes)
		if tracked.shape.follow(_lens) and _find_cells(tracked, reach):
			touching.append(tracked)
		else:
			tracked.shape.rest()
			tracked.teleports = -1
	return touching


func _find_cells(tracked: Tracked, reach: AABB) -> bool:
	var box: AABB = tracked.shape.bounds
	if not reach.intersects(box):
		return false
	var part: AABB = reach.intersection(box)
	var first: Vector3 = (part.position / _cell_size).floor()
	var across: Vector3 = (part.end / _cell_size).ceil() - first
	tracked.box = box
	tracked.cells = Rect2(first.x - 1.0, first.z - 1.0, across.x + 2.0, across.z + 2.0)
	var fits: bool = maxf(across.x, across.z) + 2.0 <= MOST_CELLS
	# A body that has just been spawned may have its parts far apart for one frame.
	if not fits and not tracked.fitted and not _warned:
		_warned = true
		var text: String = (
			"depthfx: %s is over %d cells across, and does not press. Give its parts a presser each, "
			+ "or raise the ground's cell_size."
		)
		push_warning(text % [tracked.root.get_path(), MOST_CELLS])
	tracked.fitted = fits
	return fits


func _capture(touching: Array[Tracked], time: float) -> void:
	var all: AABB = touching[0].box
	for tracked: Tracked in touching:
		all = all.merge(tracked.box)
	all = all.grow(4.0 * _field.cell_size)
	var anchor: Vector2i = touching[0].cells.position
	var eye: Vector3 = Vector3(anchor.x, 0, anchor.y) * _field.cell_size
	eye.y = all.position.y - _lens.near
	_lens.transform = _field.pose * Transform3D(LOOKING_UP, eye)
	_lens.far = _lens.near + all.size.y
	var shapes: Array[Shape] = []
	for tracked: Tracked in touching:
		var cells: Rect2i = tracked.cells
		var corner: Vector2i = Vector2i(cells.position.x - anchor.x, anchor.y - cells.end.y)
		tracked.shape.body = Rect2i(corner * SAMPLES, cells.size * SAMPLES)
		shapes.append(tracked.shape)
	_atlas.arrange(_lens, Vector2.ZERO, shapes)
	_atlas.capture(_lens)
	var shots: Array[Array] = []
	for tracked: Tracked in touching:
		var presser: Presser = tracked.presser
		var flags: int = Constants.PRESS_RIGID if presser.rigid else 0
		flags |= Constants.PRESS_TELEPORT if tracked.teleports != presser.teleports else 0
		tracked.teleports = presser.teleports
		shots.append([tracked.shape.slot, presser.actor, flags, tracked.cells, tracked.box])
	_readback.request(_atlas, {"shots": shots, "box": all, "time": time, "generation": _field.generation})


func _press(image: Image, note: Dictionary) -> void:
	if note["generation"] == _field.generation:
		var shots: Array[Array] = note["shots"]
		var box: AABB = note["box"]
		var time: float = note["time"]
		_field.queue_captures(image, shots, box.position.y, box.size.y, _field.time - time)
