@tool
extends RefCounted
## Hands every [DepthFXVolume] to its materials before each frame. It goes by way of the
## RenderingServer, so that nothing is saved with them.

const Constants := preload("generated/addon_constants.gd")

const MOST: int = Constants.MAX_VOLUMES

static var _describers: Dictionary[Volume, Callable] = {}
static var _sent: Dictionary[ShaderMaterial, PackedVector4Array] = {}
static var _warned: bool = false


class Volume:
	var shown: bool
	var to_world: Transform3D ## From a shape that reaches from -1 to 1.
	var curved: Vector3
	var clarity: float ## 0: dry.
	var materials: Array[ShaderMaterial] ## Some may be null.
	var camera: Camera3D

	func seen_size() -> float:
		var eye: Vector3 = camera.global_position if camera else Vector3.ZERO
		return to_world.basis.get_scale().length() / (eye.distance_to(to_world.origin) + 1e-6)


static func enter(volume: Volume, describe: Callable) -> void:
	if _describers.is_empty():
		RenderingServer.frame_pre_draw.connect(_update)
	_describers[volume] = describe


static func leave(volume: Volume) -> void:
	_describers.erase(volume)
	if _describers.is_empty():
		RenderingServer.frame_pre_draw.disconnect(_update)
		_update()


static func _update() -> void:
	var lists: Dictionary[ShaderMaterial, Array] = {}
	for material: ShaderMaterial in _sent:
		lists[material] = []
	for volume: Volume in _describers:
		_describers[volume].call()
		if not volume.shown or volume.to_world.basis.determinant() == 0.0:
			continue
		for material: ShaderMaterial in volume.materials:
			if material:
				var list: Array = lists.get_or_add(material, [])
				list.append(volume)
	for material: ShaderMaterial in lists:
		_send(material, _pack(lists[material]))


static func _looks_larger(first: Volume, second: Volume) -> bool:
	return first.seen_size() > second.seen_size()


## As overlap.gdshaderinc reads them.
static func _pack(volumes: Array) -> PackedVector4Array:
	if volumes.size() > MOST:
		volumes.sort_custom(_looks_larger)
		volumes.resize(MOST)
		if not _warned:
			push_warning("depthfx: a material takes %d volumes, so those that look smallest are left out." % MOST)
		_warned = true
	var packed: PackedVector4Array = []
	for volume: Volume in volumes:
		var inverse: Transform3D = volume.to_world.affine_inverse()
		var rows: Basis = inverse.basis.transposed()
		for axis: int in 3:
			packed.append(Vector4(rows[axis].x, rows[axis].y, rows[axis].z, inverse.origin[axis]))
		packed.append(Vector4(volume.curved.x, volume.curved.y, volume.curved.z, volume.clarity))
	return packed


static func _send(material: ShaderMaterial, packed: PackedVector4Array) -> void:
	if packed != _sent.get(material, PackedVector4Array()):
		RenderingServer.material_set_param(material.get_rid(), &"dfx_volumes", packed)
		RenderingServer.material_set_param(material.get_rid(), &"dfx_volume_vectors", packed.size())
	if packed.is_empty():
		_sent.erase(material)
	else:
		_sent[material] = packed
