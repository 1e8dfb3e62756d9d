@tool
@icon("icons/volume.svg")
class_name DepthFXVolume
extends Node3D
## An unseen shape that keeps water out of a boat or a room, or lets water dim the smoke under it.
##
## Put a dry one inside the hull, with its sides within the walls. Put one of water under the
## water's mesh. Hide this node to switch it off.

enum Kind {
	DRY = _Constants.VOLUME_DRY, ## No surface with overlap is drawn inside it.
	WATER = _Constants.VOLUME_WATER, ## Dims the particles and shields that are seen through it.
}
enum Shape {
	BOX = _Constants.VOLUME_BOX,
	CYLINDER = _Constants.VOLUME_CYLINDER, ## Round its own Y axis.
	SPHERE = _Constants.VOLUME_SPHERE,
}

const _Constants := preload("internal/generated/addon_constants.gd")
const _Volumes := preload("internal/volumes.gd")

## What it does.
@export var kind: Kind = Kind.DRY
## It is stretched to [member size].
@export var shape: Shape = Shape.BOX
## Its full extents, about this node. Zero selects the bounds of the parent's mesh.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size: Vector3 = Vector3.ZERO
## For water: the Clarity of its material.
@export_range(0.01, 40.0, 0.01, "suffix:m") var clarity: float = _Constants.WATER_CLARITY
## The materials with overlap that it acts on. None selects the add-on's water, shield and soft
## particles. List any that you have made unique.
@export var materials: Array[ShaderMaterial] = []

var _volume: _Volumes.Volume = _Volumes.Volume.new()


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		_Volumes.enter(_volume, _describe)
	elif what == NOTIFICATION_EXIT_TREE:
		_Volumes.leave(_volume)


func _get_configuration_warnings() -> PackedStringArray:
	if size == Vector3.ZERO and get_parent() is not VisualInstance3D:
		return ["Give it a size, or a mesh as its parent."]
	return []


static func _ready_materials() -> Array[ShaderMaterial]:
	var folder: String = (_Volumes as Script).resource_path.get_base_dir().get_base_dir()
	var loaded: Array[ShaderMaterial] = []
	for file: String in ["water", "shield", "soft_particles"]:
		loaded.append(ResourceLoader.get_cached_ref("%s/materials/%s.tres" % [folder, file]))
	return loaded


func _describe() -> void:
	var parent: VisualInstance3D = get_parent() as VisualInstance3D
	var placed: Node3D = self
	var box: AABB = AABB(-size / 2.0, size)
	if parent and size == Vector3.ZERO:
		placed = parent
		box = parent.get_aabb()
	var extents: Vector3 = box.size.abs().max(Vector3.ONE * 1e-3) / 2.0
	_volume.shown = is_visible_in_tree() and box.size != Vector3.ZERO
	_volume.to_world = placed.get_global_transform_interpolated() * Transform3D(
			Basis.from_scale(extents), box.get_center())
	_volume.curved = Vector3(shape != Shape.BOX, shape == Shape.SPHERE, shape != Shape.BOX)
	_volume.clarity = maxf(clarity, 1e-6) if kind == Kind.WATER else 0.0
	_volume.materials = materials if materials else _ready_materials()
	_volume.camera = get_viewport().get_camera_3d()
