@tool
extends RefCounted
## The layers of snow, sand or mud that lie on cuttable things near a hole, and are cut with them.

const Cover := preload("../ground/cover.gd")
const Marks := preload("marks.gd")
const Wardrobe := preload("wardrobe.gd")

## The instance ids of covers.
var _wanted: Dictionary[int, bool] = {}
var _dressed: Dictionary[int, bool] = {}


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for id: int in _dressed:
			if is_instance_id_valid(id):
				(instance_from_id(id) as Cover).dress(RID())


## Takes those of these objects that are such a layer.
func pick_from(ids: PackedInt64Array) -> void:
	for id: int in ids:
		var cover: Cover = instance_from_id(id) as Cover
		if cover and cover.layer_material and is_instance_valid(cover.source) and Marks.covers(cover.source):
			_wanted[id] = true


func finish_frame(wardrobe: Wardrobe) -> void:
	for id: int in _dressed.merged(_wanted):
		var cover: Cover = instance_from_id(id) as Cover
		if cover:
			cover.dress(wardrobe.dress(cover.layer_material, null) if _wanted.has(id) else RID())
	_dressed = _wanted
	_wanted = {}


func exist() -> bool:
	return not _dressed.is_empty()
