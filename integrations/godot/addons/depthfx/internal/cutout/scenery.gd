@tool
extends RefCounted
## The cuttable things round the holes of all views. It finds them with the RenderingServer's own
## search, so what lies elsewhere costs nothing and is drawn as ever.

const Coats := preload("coats.gd")
const Constants := preload("../generated/addon_constants.gd")
const Grid := preload("grid.gd")
const Lens := preload("../capture/lens.gd")
const Marks := preload("marks.gd")
const Owned := preload("../owned.gd")
const Part := preload("part.gd")
const SharedMesh := preload("shared_mesh.gd")
const Wardrobe := preload("wardrobe.gd")

const KEPT_MSEC: int = 2000

var coats: Coats = Coats.new()

var _wardrobe: Wardrobe = Wardrobe.new()
## These are by instance id: of a world, of a node, and of each GridMap in the tree. A GridMap that
## is not cuttable has null.
var _stages: Dictionary[int, Owned] = {}
var _parts: Dictionary[int, Part] = {}
var _grids: Dictionary[int, Grid] = {}
var _shared: Dictionary[Mesh, SharedMesh] = {}
## What this frame has asked for.
var _cut_parts: Dictionary[Part, bool] = {}
var _cut_meshes: Dictionary[Mesh, bool] = {}
var _views: int = 0
var _grids_followed: bool = false
## The twins on the stages, which stay until the next frame has begun.
var _staged: Array[Part] = []
var _staged_frame: int = -1
var _warned: bool = false


## The scenario in which a world's cuttable things stand alone.
func stage_of(world: World3D) -> Owned:
	if not _stages.has(world.get_instance_id()):
		_stages[world.get_instance_id()] = Owned.new(RenderingServer.scenario_create())
	return _stages[world.get_instance_id()]


## Puts on the stage what lies within the planes and reaches above `lowest`. False if nothing does.
func stage(lens: Lens, planes: Array[Plane], lowest: float) -> bool:
	_clear_stages()
	var any: bool = false
	for part: Part in _find_parts(lens, RenderingServer.instances_cull_convex(planes, lens.world.scenario), lowest):
		any = part.enter(stage_of(lens.world).rid, _wardrobe) or any
		_staged.append(part)
	for mesh: Mesh in _find_meshes(lens, planes, lowest):
		SharedMesh.prepare(mesh, _wardrobe)
		any = true
	return any


## Has the same things drawn with holes in this frame.
func cut(lens: Lens, planes: Array[Plane], lowest: float) -> void:
	var near: PackedInt64Array = RenderingServer.instances_cull_convex(planes, lens.world.scenario)
	coats.pick_from(near)
	for part: Part in _find_parts(lens, near, lowest):
		_cut_parts[part] = true
	_cut_meshes.merge(_find_meshes(lens, planes, lowest))


func add_view(packed: PackedVector4Array, fades: bool) -> void:
	_views += 1
	if _views <= Constants.MAX_CUTOUT_VIEWS:
		_wardrobe.views.append_array(packed)
		_wardrobe.fades = _wardrobe.fades or fades
	elif not _warned:
		_warned = true
		push_warning("depthfx: holes open in %d viewports at once, and in no more." % Constants.MAX_CUTOUT_VIEWS)


## After all views.
func finish_frame() -> void:
	for id: int in _parts.keys():
		var part: Part = _parts[id]
		if _cut_parts.has(part):
			part.dress(_wardrobe)
		else:
			part.undress()
			if Time.get_ticks_msec() - part.last_used_msec > KEPT_MSEC:
				_parts.erase(id)
	_dress_grids()
	coats.finish_frame(_wardrobe)
	for id: int in _stages.keys():
		if not is_instance_id_valid(id):
			_stages.erase(id)
	_clear_stages()
	_cut_parts.clear()
	_cut_meshes.clear()
	_views = 0
	_grids_followed = false
	_wardrobe.finish_frame()
	Marks.forget_spared()


func _dress_grids() -> void:
	for mesh: Mesh in _shared.keys():
		if not _cut_meshes.has(mesh):
			_shared.erase(mesh)
	var grids: Array[Grid] = []
	for id: int in _grids.keys():
		if not is_instance_id_valid(id):
			_grids.erase(id)
		elif _grids[id]:
			grids.append(_grids[id])
	for mesh: Mesh in _cut_meshes:
		if not _shared.has(mesh):
			_shared[mesh] = SharedMesh.new(mesh)
		_shared[mesh].dress(_wardrobe, grids)


func _clear_stages() -> void:
	if _staged_frame != Engine.get_frames_drawn():
		_staged_frame = Engine.get_frames_drawn()
		for part: Part in _staged:
			part.exit()
		_staged.clear()


func _find_parts(lens: Lens, ids: PackedInt64Array, lowest: float) -> Array[Part]:
	var found: Array[Part] = []
	for id: int in ids:
		var node: GeometryInstance3D = instance_from_id(id) as GeometryInstance3D
		if not node or node.layers & lens.cull_mask == 0 or node.cast_shadow == node.SHADOW_CASTING_SETTING_SHADOWS_ONLY:
			continue
		if not Marks.covers(node) or not node.is_visible_in_tree() or not Part.mesh_of(node):
			continue
		var own: AABB = node.custom_aabb if node.custom_aabb.has_surface() else node.get_aabb()
		if (node.global_transform * own).end.y + node.extra_cull_margin > lowest:
			if not _parts.has(id):
				_parts[id] = Part.new(node)
			_parts[id].last_used_msec = Time.get_ticks_msec()
			found.append(_parts[id])
	return found


## Those of GridMaps.
func _find_meshes(lens: Lens, planes: Array[Plane], lowest: float) -> Dictionary[Mesh, bool]:
	_follow_grids()
	var found: Dictionary[Mesh, bool] = {}
	if _grids and lens.cull_mask & 1:
		for id: int in RenderingServer.instances_cull_convex(planes, stage_of(lens.world).rid):
			var chunk: Grid.Chunk = instance_from_id(id) as Grid.Chunk
			if chunk and chunk.bounds.end.y > lowest:
				found[chunk.mesh] = true
	return found


func _follow_grids() -> void:
	if _grids_followed:
		return
	_grids_followed = true
	var tree: SceneTree = Engine.get_main_loop()
	if not tree.node_added.is_connected(_on_node_added):
		tree.node_added.connect(_on_node_added)
		for map: Node in tree.root.find_children("", "GridMap", true, false):
			_on_node_added(map)
	for id: int in _grids:
		var map: GridMap = instance_from_id(id) as GridMap
		if not map or not map.is_inside_tree() or not map.is_visible_in_tree() or not Marks.covers(map):
			_grids[id] = null
			continue
		if not _grids[id]:
			_grids[id] = Grid.new()
		_grids[id].follow(map, stage_of(map.get_world_3d()).rid)


func _on_node_added(node: Node) -> void:
	if node is GridMap:
		_grids.get_or_add(node.get_instance_id())
