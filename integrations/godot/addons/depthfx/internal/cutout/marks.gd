@tool
extends RefCounted
## Which nodes may be cut. Nodes are known by their instance ids.

## By the parent of each [DepthFXCuttable]: those nodes, and the render layers of each.
static var _masks: Dictionary[int, Dictionary] = {}
## The roots of subjects with cut-outs, and the frame in which each last was one.
static var _spared: Dictionary[int, int] = {}


static func enter(mark: Node, mask: int) -> void:
	var siblings: Dictionary = _masks.get_or_add(mark.get_parent().get_instance_id(), {})
	siblings[mark.get_instance_id()] = mask


static func leave(mark: Node) -> void:
	var parent: int = mark.get_parent().get_instance_id()
	_masks[parent].erase(mark.get_instance_id())
	if _masks[parent].is_empty():
		_masks.erase(parent)


static func exist() -> bool:
	return not _masks.is_empty()


## In every frame.
static func spare(root: Node) -> void:
	_spared[root.get_instance_id()] = Engine.get_process_frames()


static func forget_spared() -> void:
	for id: int in _spared.keys():
		if _spared[id] != Engine.get_process_frames():
			_spared.erase(id)


static func covers(node: Node) -> bool:
	var layers: int = (node as VisualInstance3D).layers if node is VisualInstance3D else 1 if node is GridMap else -1
	var above: Node = node
	while above and not _spared.has(above.get_instance_id()):
		if _masks.has(above.get_instance_id()):
			return _masks[above.get_instance_id()].values().any(func(mask: int) -> bool: return mask & layers != 0)
		above = null if above is CharacterBody3D or above is Viewport else above.get_parent()
	return false
