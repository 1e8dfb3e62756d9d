@tool
extends RefCounted
## Every mesh from one node down, drawn as one into a slot of the atlas.
##
## It hears of moves, poses, and meshes that come and go. Godot has no signal for materials, layers
## and the like, so its owner calls `inspect` now and then.

## `follow` has work to do.
signal stirred

const Booths := preload("booths.gd")
const DepthView := preload("depth_view.gd")
const GridTwins := preload("grid_twins.gd")
const Lens := preload("lens.gd")
const MaterialKinds := preload("material_kinds.gd")
const Proxy := preload("proxy.gd")
const StandIns := preload("stand_ins.gd")

## How many meshes an owner of shapes inspects in a frame.
const INSPECTED_MESHES: int = 16
## To hear of each mesh's move costs more than to ask them all. So one that moves is asked, until it
## has stood still this many times.
const POLLS: int = 8
## The cosine of the angle by which the view of it may turn before its box is aimed anew.
const AIM_SLACK: float = 0.996

## The boxes round it in the lens's view space and in the world, and the pixels of the lens's grid to capture.
var bounds: AABB
var world_bounds: AABB
var body: Rect2i
## What distance fade leaves of it.
var opacity: float = 1.0
## Columns to keep free on each side of the slot.
var margin: int = 0
## Where `body` lies in the atlas, and the room that it has there. Both are empty while it rests.
var slot: Rect2i
var cell: Rect2i
## It must be followed in the next frame, even if it does not stir.
var restless: bool = false
## For a crowd, the texture of members.gd. The members' codes then lie below the slot.
var members: Texture2D
## It is drawn even on layers that the lens does not see, and takes GridMaps too.
var blocks: bool = false

var _root: Node
var _mask: int = 0
var _all_meshes: bool = false
var _instance: int = -1
var _atlas: DepthView
var _kinds: MaterialKinds
var _booths: Booths
var _guest: Booths.Guest
var _stand_ins: StandIns
var _code_stand_ins: StandIns
var _proxies: Dictionary[int, Proxy] = {}
## By the instance id of their GridMap.
var _grids: Dictionary[int, GridTwins] = {}
var _taken: Array[Proxy] = []
var _drawn: Array[Proxy] = []
## The same again, for the loop that runs most.
var _sources: Array[Node3D] = []
var _instances: Array[RID] = []
var _boxes: Array[AABB] = []
## The box round those drawn, in a frame that faces the lens. It holds them from any side, but most
## tightly from that one.
var _frame: Transform3D
var _box: AABB
## That frame in the lens's view space.
var _in_view: Transform3D
var _stale: bool = true
var _uninspected: bool = true
var _unposed: bool = true
var _resting: bool = true
var _shown: bool = false
## Some mesh can change its shape with no signal; some mesh comes and goes with distance.
var _silent: bool = false
var _ranged: bool = false
var _deformed: bool = false
var _listed: bool = false
var _polls_left: int = 0
## Interpolation goes on after the last move, until this physics tick.
var _moving_until: int = 0


## What the editor should say of a node that acts on `root`'s meshes.
static func warnings_for(root: Node, verb: String, takes_grids: bool = false) -> Array[String]:
	var nodes: Array[Node] = _descendants(root) if root else ([] as Array[Node])
	if root and not nodes.any(Proxy.can_copy) and not (takes_grids and nodes.any(GridTwins.is_grid)):
		var text: String = (
			"There is nothing to %s. Make this a child of a MeshInstance3D, MultiMeshInstance3D, "
			+ "%sCSG shape or sprite, or of a node that has one below it."
		)
		return [text % [verb, "GridMap, " if takes_grids else ""]]
	return []


static func _descendants(root: Node) -> Array[Node]:
	var nodes: Array[Node] = [root]
	for node: Node in nodes:
		for child: Node in node.get_children():
			if child is not Viewport:
				nodes.append(child)
	return nodes


func _init(root: Node, atlas: DepthView, kinds: MaterialKinds, booths: Booths) -> void:
	_kinds = kinds
	_root = root
	_atlas = atlas
	_booths = booths


## The render layers to take, and whether to take blob shadows, health bars and their like. Unless
## `instance` is negative, it takes only that one of the root's MultiMesh.
func select(mask: int, all_meshes: bool, instance: int = -1) -> void:
	_uninspected = _uninspected or mask != _mask or all_meshes != _all_meshes
	_mask = mask
	_all_meshes = all_meshes
	if instance != _instance:
		_instance = instance
		_stale = true
		_proxies = {}


## Asks the meshes for what has no signal, and stirs if that has changed.
func inspect() -> void:
	if _stale or _uninspected:
		return
	for id: int in _grids:
		if _grids[id].is_outdated():
			_grids.erase(id)
			_on_tree_changed()
			return
	for proxy: Proxy in _proxies.values():
		if proxy.has_changed(_kinds):
			refresh()
			return


## At least 1, for the share of an inspection that it takes.
func count_meshes() -> int:
	return maxi(_proxies.size(), 1)


## Has the next `follow` ask the meshes for everything.
func refresh() -> void:
	_uninspected = true
	stirred.emit()


## Copies the meshes' poses and finds the bounds. False if the lens would see none of them.
func follow(lens: Lens) -> bool:
	if _stale or _uninspected:
		_follow_meshes(lens)
	var back: Vector3 = lens.transform.basis.z if lens.orthogonal else lens.eye - _frame.origin
	if _unposed or _ranged or _silent or (_sources and back.dot(_frame.basis.z) < AIM_SLACK * back.length()):
		_follow_poses(lens)
	_in_view = lens.to_view * _frame
	bounds = _in_view * _box
	return _sources and bounds.is_finite()


## Follows it, and makes `body` the pixels of `limit` that it may cover.
func project(lens: Lens, limit: Rect2) -> Rect2i:
	body = lens.project(_in_view, _box, bounds, limit) if follow(lens) else Rect2i()
	return body


## The pixels that its cell needs.
func measure_room() -> Vector2i:
	return body.size + Vector2i(2 * margin, body.size.y if members else 0)


## Draws it in its cell, as `draw` does.
func draw_in(its_cell: Rect2i, window: Rect2, stretch: float) -> void:
	cell = its_cell
	slot = Rect2i(its_cell.position + Vector2i(margin, 0), body.size)
	draw(window, stretch)


## `window` is the part of the lens's grid that the atlas's camera is aimed at. That camera has square pixels,
## and `stretch` is how much higher than wide the lens's are.
func draw(window: Rect2, stretch: float) -> void:
	if not _root:
		return
	var shift: Vector2 = 2.0 * (Vector2(slot.position - body.position) + window.position) / window.size
	var area: Rect2 = slot
	_stand_ins.place(Vector3(stretch, shift.x, shift.y), area)
	if members:
		var below: Vector3 = Vector3(stretch, shift.x, shift.y + 2.0 * area.size.y / window.size.y)
		_code_stand_ins.place(below, Rect2(area.position + Vector2(0, area.size.y), area.size))
	_resting = false
	if not _shown:
		_show()
	if _guest:
		_booths.admit(_guest, body, Vector4(area.position.x, area.position.y, area.end.x, area.end.y))


func rest() -> void:
	slot = Rect2i()
	cell = Rect2i()
	if _resting:
		return
	_resting = true
	_shown = false
	for proxy: Proxy in _proxies.values():
		proxy.hide()
	_dismiss_guest()


func _show() -> void:
	_shown = true
	var in_booth: Array[Proxy] = []
	for proxy: Proxy in _drawn:
		if proxy.needs_booth:
			in_booth.append(proxy)
		else:
			proxy.show_in(_atlas.scenario.rid)
	if in_booth.is_empty():
		_dismiss_guest()
		return
	if not _guest:
		_guest = Booths.Guest.new(_atlas.scenario.rid)
	_guest.proxies = in_booth


func _dismiss_guest() -> void:
	if _guest:
		_booths.dismiss(_guest)
	_guest = null


func _follow_meshes(lens: Lens) -> void:
	var redress: bool = _stale
	if _stale:
		_find_meshes()
	var visible: Array[Proxy] = []
	var most_solid: int = 0
	for proxy: Proxy in _proxies.values():
		if proxy.is_drawn(lens, _mask if blocks else _mask & lens.cull_mask):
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
	if members:
		_code_stand_ins.follow_cutouts()
	_silent = false
	_ranged = false
	_deformed = false
	for proxy: Proxy in _taken:
		proxy.follow_settings(lens, _atlas.scale)
		_silent = _silent or proxy.silent
		_ranged = _ranged or proxy.ranged
		_deformed = _deformed or proxy.deformed
	for proxy: Proxy in _proxies.values():
		proxy.has_changed(_kinds)
	_uninspected = false
	_unposed = true
	_listed = false


func _follow_poses(lens: Lens) -> void:
	if not _listed or _silent or _ranged or _deformed:
		_list_drawn(lens)
	if _silent:
		_stand_ins.follow_uniforms()
	if members:
		_code_stand_ins.follow_uniforms()
	var before: AABB = world_bounds
	if _sources:
		_copy_poses(lens)
	var moved: bool = world_bounds != before and before != AABB()
	if not moved or _polls_left != POLLS:
		_poll(moved)
	_unposed = _polls_left > 0 or Engine.get_physics_frames() < _moving_until
	restless = _silent or _unposed


func _copy_poses(lens: Lens) -> void:
	var placed: Transform3D = _sources[0].get_global_transform_interpolated()
	_frame = lens.face(placed.origin)
	var to_frame: Transform3D = _frame.inverse()
	var own_box: AABB = _boxes[0]
	var box: AABB = to_frame * placed * own_box
	var in_world: AABB = placed * own_box
	RenderingServer.instance_set_transform(_instances[0], placed)
	for i: int in range(1, _sources.size()):
		placed = _sources[i].get_global_transform_interpolated()
		own_box = _boxes[i]
		RenderingServer.instance_set_transform(_instances[i], placed)
		box = box.merge(to_frame * placed * own_box)
		in_world = in_world.merge(placed * own_box)
	_box = box
	world_bounds = in_world


func _list_drawn(lens: Lens) -> void:
	var before: Array[Proxy] = _drawn
	_drawn = []
	_sources.clear()
	_instances.clear()
	_boxes.clear()
	opacity = 0.0
	for proxy: Proxy in _taken:
		var left: float = proxy.follow_shape(lens)
		if left <= 0.0 or (members and proxy.needs_booth):
			proxy.hide()
			continue
		opacity = maxf(opacity, left)
		_drawn.append(proxy)
		_sources.append(proxy.source)
		_instances.append(proxy.rid)
		_boxes.append(proxy.bounds)
	_shown = _shown and _listed and _drawn == before
	_listed = true


func _poll(moved: bool) -> void:
	var listening: bool = _polls_left == 0
	_polls_left = POLLS if moved else maxi(_polls_left - 1, 0)
	if listening == (_polls_left == 0):
		return
	_allow_for_interpolation()
	for proxy: Proxy in _proxies.values():
		proxy.watcher.set_listening(_polls_left == 0)


## Starts afresh, so that stand-ins for materials that are gone do not pile up.
func _dress(both_sides: bool) -> void:
	_stand_ins = StandIns.new(both_sides, members, false)
	_code_stand_ins = StandIns.new(both_sides, members, true) if members else null
	for proxy: Proxy in _proxies.values():
		proxy.dressed = false
	for proxy: Proxy in _taken:
		proxy.dress(_code_stand_ins if proxy.draws_codes else _stand_ins)


func _find_meshes() -> void:
	var known: Dictionary[int, Proxy] = _proxies
	_proxies = {}
	_drawn.clear()
	_sources.clear()
	var alone: bool = members or _instance >= 0
	var nodes: Array[Node] = ([_root] as Array[Node]) if alone else _descendants(_root)
	if blocks:
		nodes.append_array(_find_twins(nodes))
	for node: Node in nodes:
		if node is MultiMeshInstance3D if alone else Proxy.can_copy(node):
			# A crowd is drawn twice.
			for id: int in [node.get_instance_id(), 0] if members else [node.get_instance_id()]:
				_proxies[id] = known.get(id)
				if not _proxies[id]:
					_proxies[id] = Proxy.new(node as GeometryInstance3D, _instance, _on_moved, refresh)
				_proxies[id].draws_codes = id == 0
		if not alone and not node.child_order_changed.is_connected(_on_tree_changed):
			node.child_order_changed.connect(_on_tree_changed)
	_stale = false


func _find_twins(nodes: Array[Node]) -> Array[Node]:
	var known: Dictionary[int, GridTwins] = _grids
	var twins: Array[Node] = []
	_grids = {}
	for map: Node3D in nodes.filter(GridTwins.is_grid):
		var id: int = map.get_instance_id()
		_grids[id] = known[id] if known.has(id) else GridTwins.new(map)
		twins.append_array(_grids[id].twins)
	return twins


func _allow_for_interpolation() -> void:
	if (Engine.get_main_loop() as SceneTree).physics_interpolation:
		_moving_until = Engine.get_physics_frames() + 2


func _on_moved() -> void:
	_allow_for_interpolation()
	if not _unposed:
		_unposed = true
		stirred.emit()


func _on_tree_changed() -> void:
	_stale = true
	stirred.emit()
