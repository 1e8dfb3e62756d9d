@tool
extends RefCounted
## Every mesh from one node down, drawn as one into a slot of the atlas.
##
## It hears of moves, poses, and meshes that come and go. Godot has no signal for materials, layers
## and the like, so its owner calls `inspect` now and then.

## `follow` has work to do.
signal stirred

const Booth := preload("booth.gd")
const DepthView := preload("depth_view.gd")
const Lens := preload("lens.gd")
const MaterialKinds := preload("material_kinds.gd")
const Proxy := preload("proxy.gd")
const StandIns := preload("stand_ins.gd")

## How many meshes an owner of shapes inspects in a frame.
const INSPECTED_MESHES: int = 16

## The box round it in the lens's view space, and the pixels of the lens's grid to capture.
var bounds: AABB
var body: Rect2i
## What distance fade leaves of it.
var opacity: float = 1.0
## Columns to keep free on each side of the slot.
var margin: int = 0
## Where `body` lies in the atlas, and the room that it has there. Both are empty while it rests.
var slot: Rect2i
var cell: Rect2i

var _root: Node
var _mask: int = 0
var _all_meshes: bool = false
var _atlas: DepthView
var _kinds: MaterialKinds
var _booth: Booth
var _stand_ins: StandIns
var _proxies: Dictionary[int, Proxy] = {}
var _taken: Array[Proxy] = []
var _drawn: Array[Proxy] = []
## The box round those drawn, in a frame that turns with the first of them.
var _frame: Transform3D
var _box: AABB
var _stale: bool = true
var _uninspected: bool = true
var _unposed: bool = true
var _resting: bool = true
var _shown: bool = false
## Some mesh can change its shape with no signal; some mesh comes and goes with distance.
var _silent: bool = false
var _ranged: bool = false
## Interpolation goes on after the last move, until this physics tick.
var _moving_until: int = 0


## What the editor should say of a node that acts on `root`'s meshes.
static func warnings_for(root: Node, verb: String) -> Array[String]:
	if root and not _descendants(root).any(Proxy.can_copy):
		var text: String = (
			"There is nothing to %s. Make this a child of a MeshInstance3D, MultiMeshInstance3D, "
			+ "CSG shape or sprite, or of a node that has one below it."
		)
		return [text % verb]
	return []


static func _descendants(root: Node) -> Array[Node]:
	var nodes: Array[Node] = [root]
	for node: Node in nodes:
		for child: Node in node.get_children():
			if child is not Viewport:
				nodes.append(child)
	return nodes


func _init(root: Node, atlas: DepthView, kinds: MaterialKinds) -> void:
	_kinds = kinds
	_root = root
	_atlas = atlas


## The render layers to take, and whether to take blob shadows, health bars and their like.
func select(mask: int, all_meshes: bool) -> void:
	_uninspected = _uninspected or mask != _mask or all_meshes != _all_meshes
	_mask = mask
	_all_meshes = all_meshes


## Has the next `follow` ask the meshes for everything. Returns how many that will be.
func inspect() -> int:
	_uninspected = true
	return maxi(_proxies.size(), 1)


## Whether it must be followed in the next frame, even if it does not stir.
func is_restless() -> bool:
	return _silent or _unposed


## Copies the meshes' poses and finds `bounds`. False if the lens would see none of them.
func follow(lens: Lens) -> bool:
	if _stale or _uninspected:
		_follow_meshes(lens)
	if _unposed or _ranged or _silent:
		_follow_poses(lens)
	bounds = lens.to_view * _frame * _box
	return not _drawn.is_empty() and bounds.is_finite()


func get_world_bounds() -> AABB:
	return _frame * _box


## `window` is the part of the lens's grid that the atlas's camera is aimed at.
func draw(lens: Lens, window: Rect2) -> void:
	# That camera has square pixels. The lens's are a little off when its viewport is scaled.
	var stretch: float = -lens.pitch.y / lens.pitch.x
	var moved: Vector2 = Vector2(slot.position - body.position) + window.position
	var shift: Vector2 = 2.0 * moved / window.size
	var corners: Vector4 = Vector4(slot.position.x, slot.position.y, slot.end.x, slot.end.y)
	_stand_ins.place(Vector3(stretch, shift.x, shift.y), corners)
	_resting = false
	if _shown and not _booth:
		return
	_shown = true
	var booth_used: bool = false
	for proxy: Proxy in _drawn:
		if proxy.needs_booth and not _booth:
			_booth = Booth.new(_atlas)
		booth_used = booth_used or proxy.needs_booth
		proxy.show_in((_booth.view if proxy.needs_booth else _atlas).scenario.rid)
	if booth_used:
		_booth.render(lens, body, corners)
	elif _booth:
		_booth.rest()


func rest() -> void:
	slot = Rect2i()
	cell = Rect2i()
	if _resting:
		return
	_resting = true
	_shown = false
	for proxy: Proxy in _proxies.values():
		proxy.hide()
	if _booth:
		_booth.rest()


func _follow_meshes(lens: Lens) -> void:
	var redress: bool = _stale
	if _stale:
		_find_meshes()
	var visible: Array[Proxy] = []
	var most_solid: int = 0
	for proxy: Proxy in _proxies.values():
		if proxy.is_drawn(lens, _mask):
			redress = proxy.follow_materials(_kinds) or redress
			most_solid = maxi(most_solid, proxy.solidity)
			visible.append(proxy)
		else:
			proxy.hide()
	_taken.clear()
	for proxy: Proxy in visible:
		if _all_meshes or proxy.solidity == most_solid:
			redress = redress or not proxy.dressed
			_taken.append(proxy)
		else:
			proxy.hide()
	if redress or not _stand_ins:
		_dress(lens.sees_all)
	_stand_ins.follow_cutouts()
	_silent = false
	_ranged = false
	for proxy: Proxy in _taken:
		proxy.follow_settings(lens)
		_silent = _silent or proxy.silent
		_ranged = _ranged or proxy.ranged
	_uninspected = false
	_unposed = true
	_shown = false


func _follow_poses(lens: Lens) -> void:
	var to_frame: Transform3D
	_unposed = Engine.get_physics_frames() < _moving_until
	_shown = _shown and not _ranged
	_drawn.clear()
	opacity = 0.0
	for proxy: Proxy in _taken:
		var left: float = proxy.follow_pose(lens)
		if left <= 0.0:
			proxy.hide()
			continue
		opacity = maxf(opacity, left)
		if _drawn.is_empty():
			var flat: bool = is_zero_approx(proxy.transform.basis.determinant())
			_frame = Transform3D(Basis.IDENTITY, proxy.transform.origin) if flat else proxy.transform.orthonormalized()
			to_frame = _frame.inverse()
			_box = to_frame * proxy.transform * proxy.bounds
		else:
			_box = _box.merge(to_frame * proxy.transform * proxy.bounds)
		_drawn.append(proxy)


## Starts afresh, so that stand-ins for materials that are gone do not pile up.
func _dress(both_sides: bool) -> void:
	_stand_ins = StandIns.new(both_sides)
	for proxy: Proxy in _proxies.values():
		proxy.dressed = false
	for proxy: Proxy in _taken:
		proxy.dress(_stand_ins)


func _find_meshes() -> void:
	var known: Dictionary[int, Proxy] = _proxies
	_proxies = {}
	_drawn.clear()
	for node: Node in _descendants(_root):
		if Proxy.can_copy(node):
			var id: int = node.get_instance_id()
			_proxies[id] = known[id] if known.has(id) else Proxy.new(node as GeometryInstance3D, _on_moved, _on_changed)
		if not node.child_order_changed.is_connected(_on_tree_changed):
			node.child_order_changed.connect(_on_tree_changed)
	_stale = false


func _on_moved() -> void:
	if (Engine.get_main_loop() as SceneTree).physics_interpolation:
		_moving_until = Engine.get_physics_frames() + 2
	if not _unposed:
		_unposed = true
		stirred.emit()


func _on_changed() -> void:
	_uninspected = true
	stirred.emit()


func _on_tree_changed() -> void:
	_stale = true
	stirred.emit()
