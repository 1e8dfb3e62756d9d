@tool
extends RefCounted
## Every mesh from one node down, drawn as one into a slot of the atlas.

const Booth := preload("booth.gd")
const DepthView := preload("depth_view.gd")
const Lens := preload("lens.gd")
const MaterialKinds := preload("material_kinds.gd")
const Proxy := preload("proxy.gd")
const StandIns := preload("stand_ins.gd")

## The box round it in the lens's view space, and the pixels of the lens's grid to capture.
var bounds: AABB
var body: Rect2i
## Columns to keep free on each side of the slot.
var margin: int = 0
## Where `body` lies in the atlas; empty when it was not captured in this frame.
var slot: Rect2i

var _root: Node
var _atlas: DepthView
var _kinds: MaterialKinds
var _booth: Booth
var _stand_ins: StandIns
var _proxies: Dictionary[int, Proxy] = {}
var _drawn: Array[Proxy] = []
var _stale: bool = true
var _resting: bool = true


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


## Copies the meshes' poses and finds `bounds`. False if the lens would see none of them.
func follow(lens: Lens) -> bool:
	var redress: bool = _stale
	if _stale:
		_find_meshes()
	var visible: Array[Proxy] = []
	for proxy: Proxy in _proxies.values():
		if proxy.is_drawn(lens):
			redress = proxy.follow_materials(_kinds) or not proxy.dressed or redress
			visible.append(proxy)
		else:
			proxy.hide()
	if redress:
		_dress(visible, lens.sees_all)
	_drawn.clear()
	for proxy: Proxy in visible:
		if proxy.follow_pose(lens):
			var box: AABB = lens.to_view * proxy.transform * proxy.bounds
			bounds = box if _drawn.is_empty() else bounds.merge(box)
			_drawn.append(proxy)
		else:
			proxy.hide()
	return not _drawn.is_empty() and bounds.is_finite()


## `window` is the part of the lens's grid that the atlas's camera is aimed at.
func draw(lens: Lens, window: Rect2) -> void:
	# That camera has square pixels. The lens's are a little off when its viewport is scaled.
	var stretch: float = -lens.pitch.y / lens.pitch.x
	var moved: Vector2 = Vector2(slot.position - body.position) + window.position
	var shift: Vector2 = 2.0 * moved / window.size
	var corners: Vector4 = Vector4(slot.position.x, slot.position.y, slot.end.x, slot.end.y)
	_stand_ins.place(Vector3(stretch, shift.x, shift.y), corners)
	_resting = false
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
	if _resting:
		return
	_resting = true
	for proxy: Proxy in _proxies.values():
		proxy.hide()
	if _booth:
		_booth.rest()


## Starts afresh, so that stand-ins for materials that are gone do not pile up.
func _dress(visible: Array[Proxy], both_sides: bool) -> void:
	_stand_ins = StandIns.new(both_sides)
	for proxy: Proxy in _proxies.values():
		proxy.dressed = false
	for proxy: Proxy in visible:
		proxy.dress(_stand_ins)


func _find_meshes() -> void:
	_stale = false
	var known: Dictionary[int, Proxy] = _proxies
	_proxies = {}
	for node: Node in _descendants(_root):
		if not node.child_order_changed.is_connected(_on_tree_changed):
			node.child_order_changed.connect(_on_tree_changed)
		if Proxy.can_copy(node):
			var id: int = node.get_instance_id()
			_proxies[id] = known[id] if known.has(id) else Proxy.new(node as GeometryInstance3D)


func _on_tree_changed() -> void:
	_stale = true
