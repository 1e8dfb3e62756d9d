@tool
extends RefCounted
## A cuttable mesh, MultiMesh or CSG shape that is near a hole. It gives the RenderingServer stand-ins
## in place of the node's materials, and has a twin for the probes' stage.

const Owned := preload("../owned.gd")
const Part := preload("part.gd")
const Proxy := preload("../capture/proxy.gd")
const StandIn := preload("stand_in.gd")
const Wardrobe := preload("wardrobe.gd")

var last_used_msec: int = 0

var _node_id: int
var _dressed: bool = false
var _twin: Owned
var _twin_base: RID
var _absent: ShaderMaterial
## A MultiMesh takes no material for a surface, so with several it is lent a copy of its mesh.
var _lent_to: MultiMesh
var _copied: Mesh
var _copy: Mesh


## Null for what cannot be cut.
static func mesh_of(node: Node) -> Mesh:
	var many: MultiMeshInstance3D = node as MultiMeshInstance3D
	return many.multimesh.mesh if many and many.multimesh else Proxy.mesh_of(node)


static func _material_of(node: GeometryInstance3D, mesh: Mesh, surface: int) -> Material:
	if node is MeshInstance3D:
		return (node as MeshInstance3D).get_active_material(surface)
	return node.material_override if node.material_override else mesh.surface_get_material(surface)


## Tells the RenderingServer again what the node has.
static func restore(node_id: int, lent_to: MultiMesh) -> void:
	if lent_to:
		RenderingServer.multimesh_set_mesh(lent_to.get_rid(), lent_to.mesh.get_rid() if lent_to.mesh else RID())
	var node: GeometryInstance3D = instance_from_id(node_id) as GeometryInstance3D
	if not node:
		return
	RenderingServer.instance_geometry_set_material_override(node.get_instance(), Wardrobe.rid_of(node.material_override))
	RenderingServer.instance_geometry_set_material_overlay(node.get_instance(), Wardrobe.rid_of(node.material_overlay))
	var mesh: Mesh = Proxy.mesh_of(node)
	for surface: int in mesh.get_surface_count() if mesh else 0:
		var own: Material = (node as MeshInstance3D).get_surface_override_material(surface) if node is MeshInstance3D else null
		RenderingServer.instance_set_surface_override_material(node.get_instance(), surface, Wardrobe.rid_of(own))


func _init(node: GeometryInstance3D) -> void:
	_node_id = node.get_instance_id()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _dressed:
		Part.restore(_node_id, _lent_to)


## In every frame, since the node tells the RenderingServer of its own whenever a material is set.
func dress(wardrobe: Wardrobe) -> void:
	var node: GeometryInstance3D = instance_from_id(_node_id)
	var instance: RID = node.get_instance()
	var mesh: Mesh = mesh_of(node)
	var many: MultiMeshInstance3D = node as MultiMeshInstance3D
	_dressed = true
	if node.material_overlay:
		RenderingServer.instance_geometry_set_material_overlay(instance, wardrobe.dress(node.material_overlay, null))
	if node.material_override or (many and mesh.get_surface_count() == 1):
		RenderingServer.instance_geometry_set_material_override(instance, wardrobe.dress(_material_of(node, mesh, 0), mesh))
		return
	if many:
		_lend_copy(many.multimesh)
	for surface: int in mesh.get_surface_count():
		var material: RID = wardrobe.dress(_material_of(node, mesh, surface), mesh)
		if not many:
			RenderingServer.instance_set_surface_override_material(instance, surface, material)
		else:
			RenderingServer.mesh_surface_set_material(_copy.get_rid(), surface, material)


func undress() -> void:
	if _dressed:
		restore(_node_id, _lent_to)
	_dressed = false
	_lent_to = null


## Puts its twin on the stage. False if none of its surfaces can be cut.
func enter(stage: RID, wardrobe: Wardrobe) -> bool:
	var node: GeometryInstance3D = instance_from_id(_node_id)
	var mesh: Mesh = mesh_of(node)
	_follow_twin(node)
	var any: bool = false
	for surface: int in mesh.get_surface_count():
		var material: Material = _material_of(node, mesh, surface)
		if StandIn.can_cut(material):
			any = true
			wardrobe.prepare(material, mesh)
		else:
			material = _get_absent()
		if node is not MultiMeshInstance3D:
			RenderingServer.instance_set_surface_override_material(_twin.rid, surface, Wardrobe.rid_of(material))
	var override: Material = node.material_override if node is MultiMeshInstance3D else null
	RenderingServer.instance_geometry_set_material_override(_twin.rid, Wardrobe.rid_of(override))
	RenderingServer.instance_set_scenario(_twin.rid, stage if any else RID())
	return any


func exit() -> void:
	RenderingServer.instance_set_scenario(_twin.rid, RID())


func _follow_twin(node: GeometryInstance3D) -> void:
	if not _twin or node.get_base() != _twin_base:
		_twin = Owned.new(RenderingServer.instance_create())
		_twin_base = node.get_base()
		RenderingServer.instance_set_base(_twin.rid, _twin_base)
	var skin: SkinReference = (node as MeshInstance3D).get_skin_reference() if node is MeshInstance3D else null
	RenderingServer.instance_attach_skeleton(_twin.rid, skin.get_skeleton() if skin else RID())
	RenderingServer.instance_set_transform(_twin.rid, node.get_global_transform_interpolated())
	RenderingServer.instance_set_layer_mask(_twin.rid, node.layers)
	RenderingServer.instance_set_ignore_culling(_twin.rid, true)
	var seen: Vector2 = Vector2(node.visibility_range_begin, node.visibility_range_end)
	RenderingServer.instance_geometry_set_visibility_range(
		_twin.rid, seen.x, seen.y, 0.0, 0.0, RenderingServer.VISIBILITY_RANGE_FADE_DISABLED
	)


func _lend_copy(many: MultiMesh) -> void:
	if _lent_to == many and _copied == many.mesh:
		return
	if _lent_to:
		restore(0, _lent_to)
	var before: Mesh = _copy
	if _copied != many.mesh or before.get_surface_count() != many.mesh.get_surface_count():
		_copied = many.mesh
		_copy = _copied.duplicate()
	_lent_to = many
	RenderingServer.multimesh_set_mesh(many.get_rid(), _copy.get_rid())


func _get_absent() -> Material:
	if not _absent:
		_absent = ShaderMaterial.new()
		_absent.shader = preload("absent.gdshader")
	return _absent
