@tool
extends "../owned.gd"
## A second instance of one of the user's meshes, which shares its data and copies its pose.

## A shape takes only the most solid of its meshes.
enum Solidity {
	OVERLAY, ## A blob shadow, a selection ring, a marker that is drawn over everything.
	BILLBOARD, ## A health bar beside a model, but also a whole character in a game of sprites.
	SOLID,
}

const GridTwins := preload("grid_twins.gd")
const Lens := preload("lens.gd")
const MaterialKinds := preload("material_kinds.gd")
const PosedBounds := preload("posed_bounds.gd")
const StandIns := preload("stand_ins.gd")
const Watcher := preload("watcher.gd")

## How far a material of the user's may move vertices without an extra_cull_margin, as a share of
## the mesh's longest side.
const OWN_MATERIAL_SLACK: float = 0.5
## The thickness up to which a mesh is a sheet, as such a share too.
const FLAT: float = 0.03

var source: GeometryInstance3D
## Whether its materials are among the stand-ins that its shape now has.
var dressed: bool = false
## True when it is drawn with the user's own materials, in a booth.
var needs_booth: bool = false
var solidity: Solidity = Solidity.SOLID
## Its shape can change with no signal; it comes and goes with the camera's distance.
var silent: bool = false
var ranged: bool = false
var deformed: bool = false
## Round the current pose, in the source's own space.
var bounds: AABB
## In a crowd, it draws each member's code.
var draws_codes: bool = false
var watcher: Watcher

## The source again, if it is of that class.
var _instance: MeshInstance3D
var _many: MultiMeshInstance3D
## Holds a copy of the one instance that is drawn, if it is not all of them.
var _single: MultiMesh
var _index: int
var _mesh: Mesh
var _state: Array = []
var _posed: PosedBounds
## The source's material for each surface with its kind, and those that this instance draws with.
var _own: Array[Material] = []
var _kinds: Array[int] = []
var _drawn_with: Array[Material] = []
var _mesh_changed: bool = true
var _has_own_shader: bool = false
var _cull_margin: float = 0.0
var _custom_bounds: AABB
## The materials, if every one of them fades with distance.
var _fading: Array[BaseMaterial3D] = []
var _on_moved: Callable
var _on_changed: Callable
## What the server was last told.
var _base: RID
var _scenario: RID
var _skeleton: RID
var _lod_bias: float = 1.0
var _shown: bool = true


static func can_copy(node: Node) -> bool:
	if node is CSGShape3D:
		return node.get_parent() is not CSGShape3D
	return node is MeshInstance3D or node is MultiMeshInstance3D or node is SpriteBase3D


## That of a MeshInstance3D or of the root of a CSG shape; otherwise null.
static func mesh_of(node: Node) -> Mesh:
	if node is CSGShape3D:
		var transform_and_mesh: Array = (node as CSGShape3D).get_meshes()
		return null if transform_and_mesh.is_empty() else transform_and_mesh[1]
	return (node as MeshInstance3D).mesh if node is MeshInstance3D else null


## `on_moved` tells of a new pose, and `on_changed` of all the rest. `index` picks one instance of a
## MultiMesh, unless it is negative.
func _init(node: GeometryInstance3D, index: int, on_moved: Callable, on_changed: Callable) -> void:
	super(RenderingServer.instance_create())
	source = node
	_instance = node as MeshInstance3D
	_many = node as MultiMeshInstance3D
	_index = index if _many else -1
	RenderingServer.instance_set_ignore_culling(rid, true)
	hide()
	_on_moved = on_moved
	_on_changed = on_changed
	watcher = Watcher.new(node, on_moved)
	# A MeshInstance3D tells of a new mesh by the second.
	for change: Signal in [node.visibility_changed, node.property_list_changed]:
		if not change.is_connected(on_changed):
			change.connect(on_changed)


## Whether it is on one of these layers, and the lens would draw it there, were it in range.
func is_drawn(lens: Lens, mask: int) -> bool:
	return (
		source.is_visible_in_tree()
		and source.layers & mask != 0
		and (lens.sees_all or source.cast_shadow != source.SHADOW_CASTING_SETTING_SHADOWS_ONLY)
	)


## Whether anything that has no signal is different than at the last call.
func has_changed(kinds: MaterialKinds) -> bool:
	var before: Array = _state
	# Methods, since a property takes twice as long to read.
	_state = [
		source.get_layer_mask(),
		source.get_cast_shadows_setting(),
		source.get_base(),
		source.get_lod_bias(),
		source.get_extra_cull_margin(),
		source.get_custom_aabb(),
		source.get_visibility_range_begin(),
		source.get_visibility_range_end(),
		_instance and _instance.get_skin_reference(),
	]
	for surface: int in _own.size() if _instance and not _mesh_changed and _mesh and _instance.get_mesh() == _mesh else 0:
		_state.append(kinds.state_of(_instance.get_active_material(surface)))
	return _state != before or not _instance


## Takes the source's mesh and materials. True if they changed, and `dress` must follow.
func follow_materials(kinds: MaterialKinds) -> bool:
	if source.get_base() != _base or (_many and _many.multimesh and _is_outdated(_many.multimesh)):
		_follow_mesh()
	var changed: bool = _mesh_changed
	if _mesh_changed:
		_mesh_changed = false
		_own.resize(_mesh.get_surface_count() if _mesh else 1)
		_kinds.resize(_own.size())
	for surface: int in _own.size():
		var material: Material = (
			_instance.get_active_material(surface) if _instance and _mesh else _material_of(surface)
		)
		# A sprite keeps its material to itself.
		var kind: int = kinds.of(material) if _mesh else MaterialKinds.OWN_SHAPE
		if material != _own[surface] or kind != _kinds[surface]:
			_own[surface] = material
			_kinds[surface] = kind
			changed = true
	solidity = _find_solidity()
	return changed


func dress(stand_ins: StandIns) -> void:
	dressed = true
	var plain: Array[Material] = []
	for surface: int in _own.size():
		plain.append(stand_ins.find(_own[surface], _kinds[surface]))
	if _mesh and not _many:
		needs_booth = plain.has(null)
		_drawn_with = _own.duplicate() if needs_booth else plain
		for surface: int in _drawn_with.size():
			RenderingServer.instance_set_surface_override_material(rid, surface, _rid_of(_drawn_with[surface]))
	else:
		# These take only one material for all their surfaces.
		needs_booth = plain.is_empty() or plain.has(null) or plain.count(plain[0]) < plain.size()
		_drawn_with = [source.material_override if needs_booth else plain[0]]
		RenderingServer.instance_geometry_set_material_override(rid, _rid_of(_drawn_with[0]))


## Takes what else decides how it is drawn. After `dress`. Godot picks a level of detail by the pixels of
## a viewport's texture, and `atlas_scale` is how much finer than those the atlas is.
func follow_settings(lens: Lens, atlas_scale: float) -> void:
	var bias: float = source.lod_bias * lens.lod_bias * (1.0 if needs_booth else atlas_scale)
	if bias != _lod_bias:
		_lod_bias = bias
		RenderingServer.instance_geometry_set_lod_bias(rid, _lod_bias)
	_cull_margin = source.extra_cull_margin
	_custom_bounds = source.custom_aabb
	deformed = _instance and _mesh and (_posed or _instance.get_skin_reference())
	_has_own_shader = needs_booth or _kinds.has(MaterialKinds.DERIVED)
	silent = _has_own_shader or (_instance.get_blend_shape_count() > 0 if _instance else source is not GridTwins.Twin)
	var rig: Skeleton3D = source.get_node_or_null(_instance.skeleton) as Skeleton3D if deformed else null
	if rig and not rig.skeleton_updated.is_connected(_on_moved):
		rig.skeleton_updated.connect(_on_moved)
	_fading.clear()
	if _own.all(MaterialKinds.fades):
		_fading.assign(_own)
	var has_range: bool = source.visibility_range_begin + source.visibility_range_end > 0.0
	ranged = not lens.sees_all and (has_range or not _fading.is_empty())
	_find_bounds()


## Finds `bounds`, and returns how much of it shows, from 0 to 1.
func follow_shape(lens: Lens) -> float:
	if not _base.is_valid() or (_index >= 0 and not _follow_single()):
		return 0.0
	if silent or deformed:
		_find_bounds()
	return _opacity_from(lens.transform.origin) if ranged else 1.0


func show_in(scenario: RID) -> void:
	if scenario != _scenario:
		_scenario = scenario
		RenderingServer.instance_set_scenario(rid, scenario)
	if not _shown:
		_shown = true
		RenderingServer.instance_set_visible(rid, true)


func hide() -> void:
	if _shown:
		_shown = false
		RenderingServer.instance_set_visible(rid, false)


static func _rid_of(material: Material) -> RID:
	return material.get_rid() if material else RID()


func _find_bounds() -> void:
	bounds = _follow_deformation() if deformed else source.get_aabb()
	if _single and _mesh:
		# Godot picks one level of detail for all instances, by the box round them.
		RenderingServer.instance_set_custom_aabb(rid, _custom_bounds if _custom_bounds.has_surface() else bounds)
		bounds = _single.get_instance_transform(0) * _mesh.get_aabb()
	elif _custom_bounds.has_surface():
		bounds = _custom_bounds
	if _has_own_shader:
		bounds = bounds.grow(OWN_MATERIAL_SLACK * bounds.get_longest_axis_size())
		_follow_instance_uniforms()
	bounds = bounds.grow(_cull_margin)


func _opacity_from(eye: Vector3) -> float:
	var transform: Transform3D = source.get_global_transform_interpolated()
	var distance: float = eye.distance_to(transform * bounds.get_center())
	var end: float = source.visibility_range_end
	if distance < source.visibility_range_begin or (end > 0.0 and distance > end):
		return 0.0
	var most: float = float(_fading.is_empty())
	for material: BaseMaterial3D in _fading:
		var by_object: bool = material.distance_fade_mode == BaseMaterial3D.DISTANCE_FADE_OBJECT_DITHER
		# Godot measures an object's distance as a vec4, whose last part is 1.
		var away: float = sqrt(eye.distance_squared_to(transform.origin) + 1.0) if by_object else distance
		most = maxf(most, smoothstep(material.distance_fade_min_distance, material.distance_fade_max_distance, away))
	return most


func _find_solidity() -> Solidity:
	var sprite: SpriteBase3D = source as SpriteBase3D
	if sprite:
		if sprite.no_depth_test or (sprite.transparent and sprite.alpha_cut == SpriteBase3D.ALPHA_CUT_DISABLED):
			return Solidity.OVERLAY
		return Solidity.SOLID if sprite.billboard == BaseMaterial3D.BILLBOARD_DISABLED else Solidity.BILLBOARD
	var extents: Vector3 = _mesh.get_aabb().size if _mesh else Vector3.ZERO
	var flat: bool = extents[extents.min_axis_index()] <= FLAT * extents[extents.max_axis_index()]
	var most: Solidity = Solidity.OVERLAY
	for material: Material in _own:
		var standard: BaseMaterial3D = material as BaseMaterial3D
		if (standard and standard.no_depth_test) or (flat and MaterialKinds.blends(material)):
			continue
		if not standard or standard.billboard_mode == BaseMaterial3D.BILLBOARD_DISABLED:
			return Solidity.SOLID
		most = Solidity.BILLBOARD
	return most if _mesh else Solidity.OVERLAY


func _material_of(surface: int) -> Material:
	if source.material_override or not _mesh:
		return source.material_override
	return _mesh.surface_get_material(surface)


func _is_outdated(many: MultiMesh) -> bool:
	if _single and (many.use_colors != _single.use_colors or many.use_custom_data != _single.use_custom_data):
		return true
	return many.mesh != _mesh


static func _new_single(many: MultiMesh) -> MultiMesh:
	var single: MultiMesh = MultiMesh.new()
	single.transform_format = MultiMesh.TRANSFORM_3D
	single.use_colors = many.use_colors
	single.use_custom_data = many.use_custom_data
	single.mesh = many.mesh
	single.instance_count = 1
	return single


## False if the source draws no such instance.
func _follow_single() -> bool:
	var many: MultiMesh = _many.multimesh
	if not many or not _single or many.transform_format != MultiMesh.TRANSFORM_3D or _index >= many.instance_count:
		return false
	_single.set_instance_transform(0, many.get_instance_transform(_index))
	if _single.use_colors and many.use_colors:
		_single.set_instance_color(0, many.get_instance_color(_index))
	if _single.use_custom_data and many.use_custom_data:
		_single.set_instance_custom_data(0, many.get_instance_custom_data(_index))
	return many.visible_instance_count < 0 or _index < many.visible_instance_count


func _follow_mesh() -> void:
	if _mesh:
		_mesh.changed.disconnect(_on_mesh_changed)
	_mesh = _many.multimesh.mesh if _many and _many.multimesh else mesh_of(source)
	if _mesh:
		_mesh.changed.connect(_on_mesh_changed)
	_base = source.get_base()
	_single = _new_single(_many.multimesh) if _index >= 0 and _many.multimesh else null
	RenderingServer.instance_set_base(rid, _single.get_rid() if _single else _base)
	RenderingServer.instance_geometry_set_material_override(rid, RID())
	_on_mesh_changed()


## The server drops an instance's materials with its mesh's surfaces.
func _on_mesh_changed() -> void:
	_mesh_changed = true
	_on_changed.call()
	_posed = PosedBounds.of(_mesh) if _instance and _instance.get_blend_shape_count() > 0 else null


func _follow_deformation() -> AABB:
	var skin: SkinReference = _instance.get_skin_reference()
	var skeleton: RID = skin.get_skeleton() if skin else RID()
	if skeleton != _skeleton:
		_skeleton = skeleton
		RenderingServer.instance_attach_skeleton(rid, skeleton)
	if not _posed:
		_posed = PosedBounds.of(_mesh)
	var slack: float = 0.0
	for shape: int in _instance.get_blend_shape_count():
		var weight: float = _instance.get_blend_shape_value(shape)
		RenderingServer.instance_set_blend_shape_weight(rid, shape, weight)
		if weight != 0.0:
			slack += absf(weight) * _posed.reach_of(shape)
	return _posed.skinned(skeleton, slack) if skin else _instance.get_aabb().grow(slack)


func _follow_instance_uniforms() -> void:
	var original: RID = source.get_instance()
	for uniform: Dictionary in RenderingServer.instance_geometry_get_shader_parameter_list(original):
		var key: StringName = uniform["name"]
		var value: Variant = source.get_instance_shader_parameter(key)
		if value != null:
			RenderingServer.instance_geometry_set_shader_parameter(rid, key, value)
