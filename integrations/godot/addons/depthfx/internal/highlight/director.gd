@tool
@static_unload
extends RefCounted
## Hands every subject to the views that show it, and draws them once a frame. That happens just
## before the frame is drawn, after all that could still move a camera or a bone. It lives while any
## subject does, or any hole is open.

const Director := preload("director.gd")
const Scenery := preload("../cutout/scenery.gd")
const Screens := preload("../screens.gd")
const Subject := preload("subject.gd")
const View := preload("view.gd")

const KEEPER: StringName = &"_depthfx_director"

static var _shared_id: int = 0

## Shallowest first, so that a highlight wins over one further up the tree that marks the same mesh.
var _subjects: Array[Subject] = []
## By the instance id of their viewport.
var _views: Dictionary[int, View] = {}
## The instance ids of the viewports in which subjects are drawn, by their `_home_of`.
var _routes: Dictionary[Array, PackedInt64Array] = {}
## A crowd may add and remove subjects while it is described, so that comes first.
var _changed_crowds: Dictionary[Subject, bool] = {}
var _stale: bool = true
## The viewports that have no subject left, and whose holes are still closing.
var _closing: PackedInt64Array = []
var _is_kept: bool = false
var _time: float = 0.0
var _scenery: Scenery = Scenery.new()


static func shared() -> Director:
	return instance_from_id(_shared_id) if is_instance_id_valid(_shared_id) else Director.new()


func _init() -> void:
	_shared_id = get_instance_id()
	RenderingServer.frame_pre_draw.connect(_draw)


func add(subject: Subject) -> void:
	_subjects.insert(_subjects.bsearch_custom(subject, _is_shallower, false), subject)
	if subject.members:
		subject.changed.connect(_on_crowd_changed.bind(subject.get_instance_id()))
	_stale = true


func remove(subject: Subject) -> void:
	_subjects.erase(subject)
	_changed_crowds.erase(subject)
	_stale = true


## For when a subject has chosen another viewport.
func reroute() -> void:
	_stale = true


static func _is_shallower(first: Subject, second: Subject) -> bool:
	return first.tree_depth < second.tree_depth


static func _home_of(subject: Subject) -> Array:
	return [subject.viewport.get_instance_id(), subject.chosen]


static func _route_from(home: Array) -> PackedInt64Array:
	var id: int = home[0]
	if not is_instance_id_valid(id):
		return []
	var route: PackedInt64Array = []
	if Engine.is_editor_hint():
		for screen: Viewport in Screens.in_editor(instance_from_id(id) as Viewport):
			route.append(screen.get_instance_id())
		return route
	if not home[1]:
		for screen: Viewport in Screens.showing(instance_from_id(id) as Viewport):
			route.append(screen.get_instance_id())
	return route if route else PackedInt64Array([id])


func _draw() -> void:
	for home: Array in _routes:
		_stale = _stale or _route_from(home) != _routes[home]
	for id: int in _closing:
		_stale = _stale or not _is_closing(id, _views[id])
	for crowd: Subject in _changed_crowds.keys():
		crowd.describe.call()
	_changed_crowds.clear()
	while _stale:
		_route()
	_time += (Engine.get_main_loop() as SceneTree).root.get_process_delta_time()
	var has_holes: bool = false
	for view: View in _views.values():
		view.draw(_time)
		has_holes = has_holes or view.has_open_holes()
	_scenery.finish_frame()
	if _scenery.coats.exist():
		# Their stand-ins copy what each ground has set for the frame, so this must come after those.
		RenderingServer.frame_pre_draw.disconnect(_draw)
		RenderingServer.frame_pre_draw.connect(_draw)
	if has_holes != _is_kept:
		_is_kept = has_holes
		(Engine.get_main_loop() as SceneTree).root.set_meta.call_deferred(KEEPER, self if has_holes else null)


static func _is_closing(id: int, view: View) -> bool:
	return view.has_open_holes() and is_instance_id_valid(id) and (instance_from_id(id) as Viewport).is_inside_tree()


func _on_crowd_changed(id: int) -> void:
	_changed_crowds[instance_from_id(id) as Subject] = true


func _route() -> void:
	var shown: Dictionary[int, Array] = {}
	_stale = false
	_routes.clear()
	for subject: Subject in _subjects.duplicate():
		subject.describe.call()
		var home: Array = _home_of(subject)
		if not _routes.has(home):
			_routes[home] = _route_from(home)
		for id: int in _routes[home]:
			var subjects: Array = shown.get_or_add(id, [])
			subjects.append(subject)
	var known: Dictionary[int, View] = _views
	_views = {}
	_closing.clear()
	for id: int in known:
		if not shown.has(id) and _is_closing(id, known[id]):
			shown[id] = []
			_closing.append(id)
	for id: int in shown:
		_views[id] = known[id] if known.has(id) else View.new(instance_from_id(id) as Viewport, _scenery)
		_views[id].set_subjects(shown[id])
