@tool
extends RefCounted
## The stand-ins for all materials that are near a hole, and the holes that they show in this frame.

const Solids := preload("solids.gd")
const StandIn := preload("stand_in.gd")

const KEPT_MSEC: int = 10000

## Of all views, as cut.gdshaderinc reads them; and whether some hole has a soft edge.
var views: PackedVector4Array = []
var fades: bool = false

## By material, whether it is capped, and the instance id of the mesh that it is only for, or 0.
var _stand_ins: Dictionary[Array, StandIn] = {}
var _solids: Solids = Solids.new()
var _plain: ShaderMaterial = ShaderMaterial.new()


static func rid_of(material: Material) -> RID:
	return material.get_rid() if material else RID()


func _init() -> void:
	_plain.shader = preload("plain.gdshader")


## Has a stand-in ready for the time when a hole opens.
func prepare(material: Material, mesh: Mesh, only_for: int = 0) -> void:
	_find(material, mesh, only_for).prepare()


## What to draw with in place of `material`, which may be null. With no `mesh` it has no cap.
func dress(material: Material, mesh: Mesh, only_for: int = 0, extra: Dictionary[StringName, Variant] = {}) -> RID:
	var next: RID = dress(material.next_pass, null, only_for, extra) if material and material.next_pass else RID()
	var stand_in: StandIn = _find(material, mesh, only_for)
	stand_in.extra = extra
	return stand_in.follow(views, fades, next)


func finish_frame() -> void:
	views = []
	fades = false
	for key: Array in _stand_ins.keys():
		if Time.get_ticks_msec() - _stand_ins[key].last_used_msec > KEPT_MSEC:
			_stand_ins.erase(key)


func _find(material: Material, mesh: Mesh, only_for: int) -> StandIn:
	var capped: bool = mesh and _solids.is_solid(mesh, material)
	var key: Array = [material, capped, only_for]
	if not _stand_ins.has(key):
		_stand_ins[key] = StandIn.new(material if material else _plain, capped)
	_stand_ins[key].last_used_msec = Time.get_ticks_msec()
	return _stand_ins[key]
