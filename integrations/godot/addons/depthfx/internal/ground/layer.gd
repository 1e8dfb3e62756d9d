@tool
extends RefCounted
## Finds the meshes that a field's layer lies on, and keeps the field's base and pose on them.

const Cover := preload("cover.gd")
const Field := preload("field.gd")
const Maps := preload("maps.gd")
const Refiner := preload("refiner.gd")

## A large base is laid over several frames, this many triangles in each.
const FACES_A_FRAME: int = 8192
## Godot has no signal for a mesh that moves or is swapped, so this many are asked in each frame.
const COVERS_A_FRAME: int = 24

## In the field's own coordinates, round the hard ground.
var bounds: AABB:
	get:
		return _maps.bounds if _maps.has_heights() else _mesh_bounds

var _mesh_bounds: AABB
var _maps: Maps
var _refiner: Refiner
## What `_box_in` and `_holder_of` last found, and for what.
var _box: AABB
var _boxed_for: Array = []
var _holder: Node3D
var _held: Resource
var _displaced: bool = false
var _color_channel: int = -1
var _field: Field
var _root: Node3D
## The root in the field's own coordinates, which are the world's for as long as it does not move.
var _home: Transform3D
var _root_transform: Transform3D
var _covers: Array[Cover] = []
var _moving: Array[Cover] = []
var _unlaid: Array[Cover] = []
var _next_asked: int = 0
var _made: int = 0
var _stale: bool = true
var _mask: int = 0
var _has_faces: bool = false
var _frame: int = -1
## The scenario, the material, the depth and whether it is shown, as the covers were last told.
var _shown_as: Array = []


## A mesh is covered alone. Below any other node, what walks, rolls, is picked up or has a ground of
## its own is left out.
static func find_sources(root: Node, mask: int, on_change: Callable = Callable()) -> Array[Node3D]:
	if root is not Node3D:
		return []
	if Cover.can_cover(root):
		return [root]
	var found: Array[Node3D] = []
	var nodes: Array[Node] = [root]
	for node: Node in nodes:
		if on_change and not node.child_order_changed.is_connected(on_change):
			node.child_order_changed.connect(on_change)
		var children: Array[Node] = node.get_children()
		if node != root and children.any(_is_ours):
			continue
		if Cover.can_cover(node) and (node is not VisualInstance3D or (node as VisualInstance3D).layers & mask):
			found.append(node)
		nodes.append_array(children.filter(_may_be_ground))
	return found


static func _is_ours(node: Node) -> bool:
	return node is DepthFXPresser or node is DepthFXGround


static func _may_be_ground(node: Node) -> bool:
	return not (node is CharacterBody3D or node is RigidBody3D or node is Area3D or node is Skeleton3D or node is Viewport)


func _init(field: Field, root: Node3D) -> void:
	_field = field
	_root = root
	_maps = Maps.new(field)
	_refiner = Refiner.new(field)
	_home = root.global_transform
	_root_transform = _home
	field.set_pose(Transform3D.IDENTITY)


func has_faces() -> bool:
	return _maps.has_heights() and not _covers.is_empty() if _displaced else _has_faces


func is_laid() -> bool:
	return _unlaid.is_empty()


## Reads every mesh and map again.
func refresh() -> void:
	_maps.refresh()
	_stale = true
	for cover: Cover in _covers:
		cover.refresh()


## Before it is dropped, unless the field goes too.
func remove() -> void:
	for cover: Cover in _covers:
		cover.remove()
	_maps.follow_heights(null, Transform3D.IDENTITY)
	_maps.follow_shares(null, Transform3D.IDENTITY)


## With `whole`, it leaves nothing of the base for later frames.
func follow(mask: int, displaced: bool, whole: bool) -> void:
	_follow_root()
	if displaced != _displaced or _field.color_channel != _color_channel:
		_displaced = displaced
		_color_channel = _field.color_channel
		refresh()
	if _stale or mask != _mask:
		_mask = mask
		_find_covers()
	if _frame != Engine.get_process_frames():
		_frame = Engine.get_process_frames()
		for cover: Cover in _moving:
			_follow_cover(cover)
		for turn: int in mini(COVERS_A_FRAME, _covers.size()):
			_next_asked = (_next_asked + 1) % _covers.size()
			_follow_cover(_covers[_next_asked])
		_lay(0 if _field.is_busy() else FACES_A_FRAME)
	if whole:
		_lay(1 << 60)
	_field.unfinished = _unlaid and not _unlaid[0].moves


## After `follow`. The maps lie round `node`, but a shape lies where a CollisionShape3D near by has it.
## A picture is `size` across, or with 0 as large as the meshes.
func follow_maps(node: Node3D, heights: Resource, height_scale: float, shares: Resource, size: Vector2) -> void:
	var area: Transform3D = _place_of(node)
	if size != Vector2.ZERO:
		area = area.scaled_local(Vector3(size.x, 1, size.y))
	elif heights or shares:
		var box: AABB = _box_in(area)
		area = area.translated_local(box.get_center() * Vector3(1, 0, 1)).scaled_local(Vector3(box.size.x, 1, box.size.z))
	var placed: Transform3D = _place_of(_holder_of(heights, node)) if heights is HeightMapShape3D else area
	if _maps.follow_heights(heights, placed.scaled_local(Vector3(1, height_scale, 1))):
		_shown_as = []
	_maps.follow_shares(shares, area)


func get_uniforms() -> Dictionary[StringName, Variant]:
	return _maps.get_uniforms()


func draw(material: Material, shown: bool) -> void:
	var reach: float = _field.depth + (bounds.merge(_mesh_bounds).size.y if _displaced else 0.0)
	var wanted: Array = [_root.get_world_3d().scenario, material, reach, shown]
	if wanted != _shown_as:
		_shown_as = wanted
		for cover: Cover in _covers:
			cover.show_in(_root.get_world_3d().scenario, material, reach, shown)
	for cover: Cover in _moving:
		cover.place()


func _follow_root() -> void:
	var now: Transform3D = _root.get_global_transform_interpolated()
	if now == _root_transform:
		return
	_root_transform = now
	_shown_as = []
	var pose: Transform3D = now * _home.affine_inverse() if _home.basis.determinant() != 0.0 else now
	var rigid: bool = pose.basis.is_conformal() and absf(pose.basis.determinant() - 1.0) < 1e-3
	if rigid and not Engine.is_editor_hint():
		_field.set_pose(pose.orthonormalized())
	else:
		_home = _field.pose.inverse() * now
		_stale = true


func _find_covers() -> void:
	var known: Dictionary[int, Cover] = {}
	for cover: Cover in _covers:
		if is_instance_valid(cover.source):
			known[cover.source.get_instance_id()] = cover
	var before: Array[Cover] = _covers
	var kept: Dictionary[Cover, bool] = {}
	_covers = []
	for source: Node3D in find_sources(_root, _mask, _on_tree_changed):
		if not source.visibility_changed.is_connected(_on_tree_changed):
			source.visibility_changed.connect(_on_tree_changed)
		if source == _root or _is_shown(source):
			var cover: Cover = known.get(source.get_instance_id())
			_made += 1
			_covers.append(cover if cover else Cover.new(source, _field, _refiner, _made))
			kept[_covers[-1]] = true
	for cover: Cover in before:
		if not kept.has(cover):
			cover.remove()
			_moving.erase(cover)
			_unlaid.erase(cover)
	_refiner.pieces = 1
	for cover: Cover in _covers:
		_follow_cover(cover)
		_refiner.pieces += cover.count_pieces()
	_stale = false
	_frame = -1
	_sum_up()


func _is_shown(source: Node3D) -> bool:
	return source.is_visible_in_tree() or not _root.is_visible_in_tree()


## In the field's own coordinates. By local transforms, which stay exactly the same while only the root moves.
func _place_of(start: Node3D) -> Transform3D:
	var placed: Transform3D = Transform3D.IDENTITY
	var node: Node3D = start
	while node and node != _root:
		placed = node.transform * placed
		node = node.get_parent_node_3d()
	return (_home if node else _field.pose.inverse()) * placed


## Round the meshes, in a space that lies so in the field's own coordinates.
func _box_in(space: Transform3D) -> AABB:
	if _boxed_for != [space, _mesh_bounds] and space.basis.determinant() != 0.0:
		_boxed_for = [space, _mesh_bounds]
		for i: int in _covers.size():
			var part: AABB = _covers[i].box_in(space.affine_inverse())
			_box = _box.merge(part) if i > 0 else part
	return _box


## The collision shape below the root, or beside it, that has this shape; or else `otherwise`.
func _holder_of(shape: Resource, otherwise: Node3D) -> Node3D:
	if shape != _held or not is_instance_valid(_holder) or not _holder.is_inside_tree():
		_held = shape
		_holder = otherwise
		var beside: Array[Node] = _root.get_parent().find_children("*", "CollisionShape3D", false, false)
		for collider: CollisionShape3D in beside + _root.find_children("*", "CollisionShape3D", true, false):
			if collider.shape == shape:
				_holder = collider
	return _holder


func _follow_cover(cover: Cover) -> void:
	cover.displaced = _displaced
	cover.chosen = cover.source == _root
	if not cover.follow(_place_of(cover.source)):
		return
	if not _unlaid.has(cover):
		_unlaid.append(cover)
	if not cover.moves or not _moving.has(cover):
		_shown_as = []
		if cover.moves:
			_moving.append(cover)
	_mesh_bounds = _mesh_bounds.merge(cover.bounds)


func _lay(faces: int) -> void:
	var first_time: bool = false
	while faces > 0 and _unlaid:
		var cover: Cover = _unlaid[0]
		faces = cover.lay(faces)
		first_time = first_time or not cover.moves
		if cover.is_laid():
			_unlaid.pop_front()
	if first_time:
		_sum_up()


func _sum_up() -> void:
	_has_faces = false
	for cover: Cover in _covers:
		if cover.face_count > 0 or not cover.is_laid() or _displaced:
			_mesh_bounds = _mesh_bounds.merge(cover.bounds) if _has_faces else cover.bounds
			_has_faces = true


func _on_tree_changed() -> void:
	_held = null
	_stale = true
