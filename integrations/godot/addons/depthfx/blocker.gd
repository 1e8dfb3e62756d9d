@tool
@icon("icons/blocker.svg")
class_name DepthFXBlocker
extends Node3D
## Lets no highlight show through its parent, or through any mesh or [GridMap] below that: a hill, or fog of war.
##
## The meshes may be transparent, or on a render layer that the camera does not see. Hide this node
## to let highlights through again.

const _Director := preload("internal/highlight/director.gd")
const _Shape := preload("internal/capture/shape.gd")
const _Subject := preload("internal/highlight/subject.gd")

## Only meshes on one of these render layers block.
@export_flags_3d_render var mask: int = 0xFFFFF:
	set(value):
		mask = value
		if _subject:
			_subject.changed.emit()
## The one viewport to block in. Empty selects this node's own, or every pane of a split screen.
@export var viewport: Viewport:
	set(value):
		viewport = value
		if _director:
			_director.reroute()

var _director: _Director
var _subject: _Subject


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		_subject = _Subject.new(get_parent(), _describe)
		_subject.blocks = true
		_subject.all_meshes = true
		_director = _Director.shared()
		_director.add(_subject)
	elif what == NOTIFICATION_EXIT_TREE:
		_director.remove(_subject)
		_director = null
		_subject = null
	elif what == NOTIFICATION_VISIBILITY_CHANGED and _subject:
		_subject.changed.emit()


func _get_configuration_warnings() -> PackedStringArray:
	return PackedStringArray(_Shape.warnings_for(get_parent(), "block with", true))


func _describe() -> void:
	_subject.take_from(self, viewport)
	_subject.mask = mask
