@tool
@icon("icons/ground.svg")
class_name DepthFXGround
extends Node3D
## Lays snow, sand or mud on its parent mesh. Whatever has a [DepthFXPresser] leaves tracks in it.
##
## The layer lies on the parent's faces that look up, and is drawn over them: the parent keeps its
## material, and collisions stay with the hard ground. Tracks are fixed in the world. Changing
## [member preset], [member depth] or [member cell_size] wipes them.

enum Preset {
	SNOW = _Constants.FIELD_SNOW,  ## Mostly packs down, with steep walls and a low, crumbly rim.
	SAND = _Constants.FIELD_SAND,  ## Hardly packs. Walls and rim slide to a gentle slope.
	MUD = _Constants.FIELD_MUD,  ## Squeezes out into a high, smooth lip that stands.
}

const _Captures := preload("internal/ground/captures.gd")
const _Constants := preload("internal/generated/addon_constants.gd")
const _Field := preload("internal/ground/field.gd")
const _Layer := preload("internal/ground/layer.gd")
const _Proxy := preload("internal/capture/proxy.gd")

## By preset.
const _COLORS: Array[Color] = [Color(0.93, 0.94, 0.96), Color(0.86, 0.73, 0.55), Color(0.42, 0.33, 0.25)]

## How the layer behaves, and its colour.
@export var preset: Preset = Preset.SNOW
## The thickness of the untouched layer.
@export_range(0.02, 2, 0.01, "or_greater", "suffix:m") var depth: float = 0.3:
	set(value):
		depth = value
		update_configuration_warnings()
## The finest detail of a track. The cost of pressing grows with the inverse square of this.
@export_range(0.005, 0.2, 0.005, "or_greater", "suffix:m") var cell_size: float = 0.02:
	set(value):
		cell_size = value
		update_configuration_warnings()
## How fast dents and rims shrink, as under falling snow.
@export_range(0, 0.2, 0.001, "or_greater", "suffix:m/s") var refill: float = 0.0:
	set(value):
		refill = maxf(value, 0.0)

@export_group("Look")
## Multiplies the preset's colour, or the texture.
@export_color_no_alpha var tint: Color = Color.WHITE
## Takes the place of the preset's colour. It is laid on from above, and repeats.
@export var texture: Texture2D
## The width of one repeat of the texture.
@export_range(0.1, 20, 0.1, "or_greater", "suffix:m") var texture_size: float = 2.0
## For phones: fewer steps into a dent, coarser shadows and less detail.
@export var cheap_shading: bool = false

@export_group("Captures")
## The most times a second that pressers are captured. Compatibility has to wait for the GPU at
## each capture, and makes at most 15.
@export_range(1, 240, 1, "suffix:Hz") var capture_rate: float = 60.0
## Shows the pressers' captured undersides in a corner of the running game.
@export var debug_captures: bool = false

var _field: _Field
var _layer: _Layer
var _captures: _Captures
## The preset, cell size and depth that the field was last made for.
var _made_for: Array = []


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			set_process_internal(true)
			RenderingServer.frame_pre_draw.connect(_draw)
		NOTIFICATION_EXIT_TREE:
			RenderingServer.frame_pre_draw.disconnect(_draw)
			_layer = null
			_captures = null
		NOTIFICATION_INTERNAL_PROCESS:
			if _prepare() and not Engine.is_editor_hint():
				_field.advance(get_process_delta_time(), refill)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = []
	if not _Field.is_available():
		warnings.append(_Field.MISSING)
	if not _Proxy.mesh_of(get_parent()):
		warnings.append("Make this a child of the MeshInstance3D or CSG shape that is the ground.")
	elif _layer and not _layer.has_faces():
		warnings.append("The parent's mesh has no face that looks up, so nothing can lie on it.")
	if depth > 1000.0 * cell_size or depth < cell_size / 100.0:
		warnings.append("Keep the depth between a hundredth of the cell size and 1000 cells.")
	return warnings


## The layer above or below a point of the world. Empty beyond its edge; otherwise it has:[br]
## [code]height[/code], of the surface, and [code]ground_height[/code], of the mesh under it;[br]
## [code]normal[/code], of the surface;[br]
## [code]dent[/code], how far the surface lies below its untouched level, negative on a rim;[br]
## [code]packing[/code], from 0 for loose to 1 for hard;[br]
## [code]actor[/code], the [member DepthFXPresser.actor] that last touched this place, or 0;[br]
## [code]age[/code], the seconds since then.
func query(point: Vector3) -> Dictionary:
	return _field.query(point) if _prepare() else {}


## All tracks, in the format of the library's own saves. Empty if the node has no layer.
func save_tracks() -> PackedByteArray:
	return _field.save() if _prepare() else PackedByteArray()


## Replaces the tracks with those saved from a ground of the same depth and cell size. After an
## error, which is logged with its cause, they are as they were.
func load_tracks(save: PackedByteArray) -> Error:
	if not _prepare():
		return ERR_UNCONFIGURED
	return OK if _field.restore(save) else ERR_INVALID_DATA


## Brings the field and its base up to date with the properties and the parent. False if it has none.
func _prepare() -> bool:
	if _made_for != [preset, cell_size, depth]:
		_made_for = [preset, cell_size, depth]
		_field = _Field.create(preset, cell_size, depth)
		_layer = null
		_captures = null
	if not _field or not is_inside_tree():
		return _field != null
	if not _layer:
		_layer = _Layer.new(_field)
	if _layer.follow(get_parent()):
		update_configuration_warnings()
	return _layer.has_faces()


func _draw() -> void:
	var shown: bool = _prepare() and is_visible_in_tree()
	if _layer:
		_layer.set_shown(shown)
	if not shown:
		_captures = null
		return
	var color: Color = tint if texture else tint * _COLORS[preset]
	_layer.set_look(color, texture, texture_size, cheap_shading)
	_layer.draw(null if Engine.is_editor_hint() else get_viewport().get_camera_3d())
	if not Engine.is_editor_hint():
		if not _captures:
			_captures = _Captures.new(_field)
		_captures.take(self, _layer.bounds, capture_rate, debug_captures)
