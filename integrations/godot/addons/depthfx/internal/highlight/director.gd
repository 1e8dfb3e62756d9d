@static_unload
extends RefCounted
## Hands every subject to the view of its viewport, once a frame. That happens just before the frame
## is drawn, after all that could still move a camera or a bone. It lives while any subject does.

const Director := preload("director.gd")
const Subject := preload("subject.gd")
const View := preload("view.gd")

static var _shared_id: int = 0

## Shallowest first, so that a highlight wins over one further up the tree that marks the same mesh.
var _subjects: Array[Subject] = []
var _views: Dictionary[int, View] = {}


static func shared() -> Director:
	return instance_from_id(_shared_id) if is_instance_id_valid(_shared_id) else Director.new()


func _init() -> void:
	_shared_id = get_instance_id()
	RenderingServer.frame_pre_draw.connect(_draw)


func add(subject: Subject) -> void:
	_subjects.insert(_subjects.bsearch_custom(subject, _is_shallower, false), subject)


func remove(subject: Subject) -> void:
	_subjects.erase(subject)


static func _is_shallower(first: Subject, second: Subject) -> bool:
	return first.tree_depth < second.tree_depth


func _draw() -> void:
	var used: Dictionary[int, View] = {}
	for subject: Subject in _subjects:
		subject.describe.call()
		var id: int = subject.viewport.get_instance_id()
		if not used.has(id):
			used[id] = _views[id] if _views.has(id) else View.new(subject.viewport)
		used[id].add(subject)
	_views = used
	for view: View in _views.values():
		view.draw()
