@tool
@icon("icons/highlight.svg")
class_name DepthFXHighlight
extends Node3D
## Outlines its parent and every mesh below it as one silhouette, and shows it through walls.
##
## Hide this node to switch the effect off. It changes no property of the meshes that it marks.

## The subject became hidden, or seen again. It is measured only while this is connected, a few
## times a second, and not while it is off screen.
signal hidden_changed(is_hidden: bool)

const _Director := preload("internal/highlight/director.gd")
const _Shape := preload("internal/capture/shape.gd")
const _Subject := preload("internal/highlight/subject.gd")
const _Traits := preload("internal/highlight/traits.gd")

## The look. Empty selects the defaults of [DepthFXStyle], with a dark edge round the line.
@export var style: DepthFXStyle:
	set(value):
		if style:
			style.changed.disconnect(_on_changed)
		style = value
		if style:
			style.changed.connect(_on_changed)
		_on_changed()
## Takes the place of the style's colours, which keep their alphas: a team's colour. Its own
## alpha is how far it does so.
@export var color: Color = Color.TRANSPARENT:
	set(value):
		color = value
		_on_changed()
## Fades the whole highlight.
@export_range(0, 1, 0.01) var opacity: float = 1.0:
	set(value):
		opacity = clampf(value, 0.0, 1.0)
		_on_changed()
## Only meshes on one of these render layers are marked.
@export_flags_3d_render var mask: int = 0xFFFFF:
	set(value):
		mask = value
		_on_changed()
## Also marks what is left out beside a solid mesh: billboards such as health bars, flat transparent
## things such as blob shadows, and what is drawn with no depth test.
@export var all_meshes: bool = false:
	set(value):
		all_meshes = value
		_on_changed()
## Under a [MultiMeshInstance3D], the one instance to mark. -1 marks all as one. For many with a line
## each, use a [DepthFXCrowd].
@export_range(-1, 1000, 1, "or_greater") var instance: int = -1:
	set(value):
		instance = maxi(value, -1)
		update_configuration_warnings()
		_on_changed()
## The share of the subject's pixels that must be hidden for [signal hidden_changed]. It counts as
## seen again below four fifths of this.
@export_range(0.01, 1, 0.01) var hidden_threshold: float = 0.5
## The one viewport to draw in. Empty selects this node's own, or every pane of a split screen.
@export var viewport: Viewport:
	set(value):
		viewport = value
		if _director:
			_director.reroute()
## Shows the captured depth of all the viewport's subjects in a corner of the running game.
@export var debug_captures: bool = false:
	set(value):
		debug_captures = value
		_on_changed()

var _director: _Director
var _subject: _Subject
var _is_hidden: bool = false
var _hidden_share: float = 0.0
var _flash: Color = Color.TRANSPARENT
var _flashing: Tween
var _fading: Tween


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		_subject = _Subject.new(get_parent(), _describe)
		_subject.inspect = _inspect
		_subject.on_measured = _on_measured
		_director = _Director.shared()
		_director.add(_subject)
	elif what == NOTIFICATION_EXIT_TREE:
		_director.remove(_subject)
		_director = null
		_subject = null
	elif what == NOTIFICATION_VISIBILITY_CHANGED:
		_on_changed()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: Array[String] = _Shape.warnings_for(get_parent(), "highlight")
	if instance >= 0 and get_parent() is not MultiMeshInstance3D:
		warnings.append("Only a MultiMeshInstance3D has instances. Set instance to -1.")
	if style and _Traits.is_blank(style):
		warnings.append("All colours of the style have zero alpha, so nothing is drawn.")
	return PackedStringArray(warnings)


## The share of the subject's pixels that was hidden when it was last measured, from 0 to 1. It
## changes only while [signal hidden_changed] is connected.
func get_hidden_share() -> float:
	return _hidden_share


## Lays a colour over the visible parts and lets it fade away, whatever the style and [member opacity]
## are. It ends any flash before it.
func flash(flash_color: Color = Color.WHITE, seconds: float = 0.2) -> Tween:
	if _flashing:
		_flashing.kill()
	_set_flash(flash_color)
	_flashing = create_tween()
	_flashing.tween_method(_set_flash, flash_color, Color(flash_color, 0.0), maxf(seconds, 0.0))
	return _flashing


## Takes [member opacity] to a new value. It ends any fade before it.
func fade_to(new_opacity: float, seconds: float = 0.25) -> Tween:
	if _fading:
		_fading.kill()
	_fading = create_tween()
	_fading.tween_property(self, ^"opacity", clampf(new_opacity, 0.0, 1.0), maxf(seconds, 0.0))
	return _fading


func _set_flash(value: Color) -> void:
	_flash = value
	_on_changed()


func _on_changed() -> void:
	if _subject:
		_subject.changed.emit()


func _is_measured() -> bool:
	return hidden_changed.has_connections() and not Engine.is_editor_hint()


func _inspect() -> void:
	if _subject.measured != _is_measured():
		_on_changed()


func _describe() -> void:
	_subject.take_from(self, viewport)
	_subject.instance = instance
	_subject.color = color
	_subject.opacity = opacity
	_subject.flash = _flash
	_subject.mask = mask
	_subject.all_meshes = all_meshes
	_subject.style = style
	_subject.shown = _subject.shown and (opacity > 0.0 or _flash.a > 0.0)
	_subject.measured = _is_measured()
	_subject.debug = debug_captures and not Engine.is_editor_hint()


func _on_measured(share: float) -> void:
	_hidden_share = share
	var is_hidden: bool = share >= hidden_threshold * (0.8 if _is_hidden else 1.0)
	if is_hidden != _is_hidden:
		_is_hidden = is_hidden
		hidden_changed.emit(is_hidden)
