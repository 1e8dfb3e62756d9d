@tool
@icon("icons/crowd.svg")
class_name DepthFXCrowd
extends Node3D
## Gives each instance of its parent, a [MultiMeshInstance3D], a highlight of its own.
##
## They are all captured in one draw, so moving them costs no script time. Members that overlap have
## a line between them, and none shows through another. Hide this node to switch the effect off.

const _Constants := preload("internal/generated/addon_constants.gd")
const _Director := preload("internal/highlight/director.gd")
const _MaterialKinds := preload("internal/capture/material_kinds.gd")
const _Members := preload("internal/highlight/members.gd")
const _Subject := preload("internal/highlight/subject.gd")
const _Traits := preload("internal/highlight/traits.gd")

## The look of the instances that have none of their own. Empty selects the same as on a [DepthFXHighlight].
@export var style: DepthFXStyle:
	set(value):
		if style:
			style.changed.disconnect(_on_changed)
		style = value
		if style:
			style.changed.connect(_on_changed)
		_on_changed()
## Without it, only the instances that [method set_instance_style] gave a style are marked: a selection.
@export var marks_all: bool = true:
	set(value):
		marks_all = value
		_members.set_marks_all(value)
		_on_changed()
## Fades every member's highlight.
@export_range(0, 1, 0.01) var opacity: float = 1.0:
	set(value):
		opacity = clampf(value, 0.0, 1.0)
		_on_changed()
## The one viewport to draw in. Empty selects this node's own, or every pane of a split screen.
@export var viewport: Viewport:
	set(value):
		viewport = value
		if _director:
			_director.reroute()

var _director: _Director
var _subject: _Subject
var _members: _Members = _Members.new()
var _kinds: _MaterialKinds = _MaterialKinds.new()
## The numbers of the styles that need a member's own box.
var _boxed: Dictionary[int, bool] = {}
## With such a style, or where the material cannot tell instances apart, each is a subject of its own.
var _apart: bool = false
var _singles: Dictionary[int, _Subject] = {}
var _instance_count: int = 0


func _init() -> void:
	_members.restyled.connect(_on_restyled)


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		_subject = _Subject.new(get_parent(), _describe)
		_subject.members = _members
		_subject.inspect = _inspect
		_director = _Director.shared()
		_director.add(_subject)
	elif what == NOTIFICATION_EXIT_TREE:
		_keep_singles([])
		_director.remove(_subject)
		_director = null
		_subject = null
	elif what == NOTIFICATION_VISIBILITY_CHANGED:
		_on_changed()


func _get_configuration_warnings() -> PackedStringArray:
	return PackedStringArray([] if get_parent() is MultiMeshInstance3D else ["Make this a child of a MultiMeshInstance3D."])


## Null takes the instance's own style away. These are not saved with the scene.
func set_instance_style(instance: int, its_style: DepthFXStyle) -> void:
	if instance < 0 or instance >= _Members.MOST_INSTANCES:
		push_error("depthfx: a crowd has no instance %d." % instance)
	elif not _members.set_style(instance, its_style):
		push_error("depthfx: a crowd takes %d styles. Let instances share them." % (_Constants.CROWD_STYLES - 2))
	elif _subject:
		_subject.changed.emit()
		if _singles.has(instance):
			_singles[instance].changed.emit()


## Null for an instance that has no style of its own.
func get_instance_style(instance: int) -> DepthFXStyle:
	return _members.get_style(instance)


## Takes every instance's own style away.
func clear_instance_styles() -> void:
	for instance: int in _members.numbers.keys():
		set_instance_style(instance, null)


func _on_changed() -> void:
	if _subject:
		for subject: _Subject in _singles.values() + [_subject]:
			subject.changed.emit()


func _on_restyled(number: int) -> void:
	if _Traits.needs_own_box(_members.styles[number]):
		_boxed[number] = true
	else:
		_boxed.erase(number)
	for instance: int in _singles:
		if _members.numbers.get(instance) == number:
			_singles[instance].changed.emit()


func _inspect() -> void:
	var many: MultiMeshInstance3D = get_parent() as MultiMeshInstance3D
	var count: int = many.multimesh.instance_count if many and many.multimesh else 0
	_kinds.begin_frame()
	var boxed: bool = not _boxed.is_empty() or (marks_all and _Traits.needs_own_box(style))
	var apart: bool = count > 0 and (boxed or not _kinds.has_stand_in(many))
	if apart != _apart or count != _instance_count:
		_apart = apart
		_instance_count = count
		_subject.changed.emit()


func _describe() -> void:
	_inspect()
	_fill_in(_subject, style)
	_subject.shown = _subject.shown and not _apart and (marks_all or not _members.numbers.is_empty())
	_keep_singles([] if not _apart else range(_instance_count) if marks_all else _members.numbers.keys())


func _describe_single(instance: int) -> void:
	if _singles.has(instance):
		var own: DepthFXStyle = _members.get_style(instance)
		_fill_in(_singles[instance], own if own else style)


func _fill_in(subject: _Subject, its_style: DepthFXStyle) -> void:
	subject.take_from(self, viewport)
	subject.shown = subject.shown and opacity > 0.0
	subject.style = its_style
	subject.opacity = opacity


func _keep_singles(instances: Array) -> void:
	var known: Dictionary[int, _Subject] = _singles
	_singles = {}
	for instance: int in instances:
		_singles[instance] = known.get(instance)
		if not known.erase(instance):
			_singles[instance] = _Subject.new(get_parent(), _describe_single.bind(instance))
			_singles[instance].instance = instance
			_director.add(_singles[instance])
	for single: _Subject in known.values():
		single.shown = false
		_director.remove(single)
