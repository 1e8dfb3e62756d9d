@tool
@icon("icons/highlight.svg")
class_name DepthFXHighlight
extends Node3D
## Outlines its parent and every mesh below it as one silhouette, and shows it through walls.
##
## Hide this node to switch the effect off. It draws in the running game only, and changes nothing
## of the meshes that it marks.

## The subject became hidden, or seen again. It is measured only while this is connected, a few
## times a second, and not while it is off screen.
signal hidden_changed(is_hidden: bool)

const _Director := preload("internal/highlight/director.gd")
const _Shape := preload("internal/capture/shape.gd")
const _Subject := preload("internal/highlight/subject.gd")

## The look. Empty selects the defaults of [DepthFXStyle].
@export var style: DepthFXStyle
## The share of the subject's pixels that must be hidden for [signal hidden_changed]. It counts as
## seen again below four fifths of this.
@export_range(0.01, 1, 0.01) var hidden_threshold: float = 0.5
## The viewport to draw in; empty selects this node's own. For split screen, add a node for each.
@export var viewport: Viewport
## Shows the captured depth of all the viewport's subjects in a corner of the running game.
@export var debug_captures: bool = false

var _director: _Director
var _subject: _Subject
var _is_hidden: bool = false
var _hidden_share: float = 0.0


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	if what == NOTIFICATION_ENTER_TREE:
		_subject = _Subject.new(get_parent(), _describe, _on_measured)
		_director = _Director.shared()
		_director.add(_subject)
	elif what == NOTIFICATION_EXIT_TREE:
		_director.remove(_subject)
		_director = null
		_subject = null


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: Array[String] = _Shape.warnings_for(get_parent(), "highlight")
	if style and style.fill_color.a + style.outline_color.a + style.outline_hidden_color.a <= 0.0:
		warnings.append("All three colours of the style have zero alpha, so nothing is drawn.")
	return PackedStringArray(warnings)


## The share of the subject's pixels that was hidden when it was last measured, from 0 to 1. It
## changes only while [signal hidden_changed] is connected.
func get_hidden_share() -> float:
	return _hidden_share


func _describe() -> void:
	_subject.viewport = viewport if is_instance_valid(viewport) else get_viewport()
	_subject.style = style
	_subject.shown = is_visible_in_tree()
	_subject.measured = hidden_changed.has_connections()
	_subject.debug = debug_captures


func _on_measured(share: float) -> void:
	_hidden_share = share
	var is_hidden: bool = share >= hidden_threshold * (0.8 if _is_hidden else 1.0)
	if is_hidden != _is_hidden:
		_is_hidden = is_hidden
		hidden_changed.emit(is_hidden)
