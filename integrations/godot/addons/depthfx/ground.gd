@tool
@icon("icons/ground.svg")
class_name DepthFXGround
extends Node3D
## Lays snow, sand or mud on its parent. Whatever has a [DepthFXPresser] leaves tracks in it.
##
## The parent is a mesh, a CSG shape or a [GridMap], or any [Node3D] with such things below it. The
## layer lies on their faces that look up, and is drawn over them: they keep their materials, and
## collisions stay with the hard ground. Tracks move with the parent, and outlast any change of
## settings.

enum Preset {
	SNOW = _Constants.FIELD_SNOW,  ## Mostly packs down, with steep walls and a low, crumbly rim.
	SAND = _Constants.FIELD_SAND,  ## Hardly packs. Walls and rim slide to a gentle slope.
	MUD = _Constants.FIELD_MUD,  ## Squeezes out into a high, smooth lip that stands.
}
enum Channel { NONE, RED, GREEN, BLUE, ALPHA }

const _Captures := preload("internal/ground/captures.gd")
const _Constants := preload("internal/generated/addon_constants.gd")
const _Colliders := preload("internal/ground/colliders.gd")
const _Field := preload("internal/ground/field.gd")
const _Layer := preload("internal/ground/layer.gd")
const _Layers := preload("internal/ground/layers.gd")
const _Look := preload("internal/ground/look.gd")
const _Screens := preload("internal/screens.gd")

const _SHADER: Shader = preload("internal/ground/layer.gdshader")
const _CHEAP_SHADER: Shader = preload("internal/ground/layer_cheap.gdshader")
const _NOTHING: String = (
	"There is nothing to cover. Make this a child of a MeshInstance3D, CSG shape or GridMap that has "
	+ "faces that look up, or of a Node3D that has one below it."
)
const _LEVEL_STOREYS: int = 3
## By preset.
const _COLORS: Array[Color] = [Color(0.87, 0.885, 0.91), Color(0.86, 0.73, 0.55), Color(0.42, 0.33, 0.25)]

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
## The most memory that tracks take. Past it the oldest go: see [method get_lost_tiles].
@export_range(1, 4096, 1, "suffix:MiB") var memory_budget: int = 256

@export_group("Cover")
## Below a parent that is no mesh itself, only meshes on one of these render layers are covered.
@export_flags_3d_render var mask: int = 0xFFFFF
## The layer thins out from ten degrees less than this, and is gone on steeper ground.
@export_range(10, 89, 1, "degrees") var steepest: float = 65.0
## It thins out over this distance towards a brink; at most 49 cells.
@export_range(0.1, 2, 0.01, "suffix:m") var edge_width: float = 0.4
## How many surfaces over one place take tracks, as a bridge and the road under it. 0 selects one
## under a single mesh or CSG shape, and otherwise three.
@export_range(0, _Constants.MAX_STOREYS) var storeys: int = 0
## The channel of the vertex colours that gives each place's share of [member depth].
@export var depth_colors: Channel = Channel.NONE

@export_group("Maps")
## For terrain that a shader displaces: a [HeightMapShape3D], or the red of an [Image] or a [Texture2D].
## The layer is then drawn on the parent's meshes with each vertex moved to this height, counted from
## this node. A shape lies where the [CollisionShape3D] that has it does, below or beside the parent.
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "HeightMapShape3D,Image,Texture2D") var height_map: Resource
## Multiplies the heights.
@export var height_scale: float = 1.0
## Its red gives each place's share of [member depth]: black is bare ground.
@export var depth_map: Texture2D
## The size of both pictures along this node's X and Z, round its origin. Zero selects the meshes' bounds.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var map_size: Vector2 = Vector2.ZERO

@export_group("Look")
## Multiplies the preset's colour, or the texture.
@export_color_no_alpha var tint: Color = Color.WHITE
## Takes the place of the preset's colour. It is laid on from above, and repeats.
@export var texture: Texture2D
## The width of one repeat of the texture.
@export_range(0.1, 20, 0.1, "or_greater", "suffix:m") var texture_size: float = 2.0
## For phones: fewer steps into a dent, coarser shadows and less detail.
@export var cheap_shading: bool = false
## Takes the place of all the above. Its shader includes [code]ground.gdshaderinc[/code], whose first
## lines tell how.
@export var material: ShaderMaterial

@export_group("Captures")
## The most times a second that pressers are captured. Compatibility has to wait for the GPU at
## each capture, and makes at most 15.
@export_range(1, 240, 1, "suffix:Hz") var capture_rate: float = 60.0
## Shows the pressers' captured undersides in a corner of the running game.
@export var debug_captures: bool = false

var _field: _Field
var _layer: _Layer
var _look: _Look
var _captures: _Captures
var _colliders: _Colliders = _Colliders.new()
## The settings that the field was last given, and whether it took them.
var _given: Array = []
var _refused: bool = false
var _had_maps: bool = false
## Frames for which the layer has had nothing to lie on. CSG and scripts may take a few to build it.
var _bare_frames: int = 0


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			set_process_internal(true)
			RenderingServer.frame_pre_draw.connect(_draw)
		NOTIFICATION_EXIT_TREE:
			RenderingServer.frame_pre_draw.disconnect(_draw)
			_drop_layer()
		NOTIFICATION_INTERNAL_PROCESS:
			_step()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = []
	if not _Field.is_available():
		warnings.append(_Field.MISSING)
	if _Layer.find_sources(get_parent(), mask).is_empty() or (_layer and not _layer.has_faces()):
		warnings.append(_NOTHING)
	if not _has_sound_depth():
		warnings.append("Keep the depth between a hundredth of the cell size and 1000 cells.")
	return warnings


## The layer at a point of the world, on the storey that the point stands on.
## Empty beyond its edge; otherwise it has:[br]
## [code]height[/code], of the surface, and [code]ground_height[/code], of the mesh under it;[br]
## [code]normal[/code], of the surface;[br]
## [code]dent[/code], how far the surface lies below its untouched level, negative on a rim;[br]
## [code]packing[/code], from 0 for loose to 1 for hard;[br]
## [code]actor[/code], the [member DepthFXPresser.actor] that last touched this place, or 0;[br]
## [code]age[/code], the seconds since then.
func query(point: Vector3) -> Dictionary:
	return _field.query(point) if _prepare(true) else {}


## Dents the layer with a sphere, capsule or box that lies at [param place] in the world; any other
## shape presses as the box round it. With an [param actor] other than 0, it fills in the groove
## from where the same actor and [param part] pressed a moment ago.
func press(shape: Shape3D, place: Transform3D, actor: int = 0, part: int = 0) -> void:
	if not shape:
		push_error("depthfx: press needs a shape.")
	elif _prepare(true):
		_field.press_shape(shape, place, actor, part)


## Takes the meshes and maps in again. Only a [GridMap] or an [Image] that has changed needs it.
func refresh() -> void:
	if _layer:
		_layer.refresh()


## How many tiles of tracks, of 32 by 32 cells, [member memory_budget] has taken. The first is logged.
func get_lost_tiles() -> int:
	return _field.get_lost_tiles() if _field else 0


## All tracks, in the format of the library's own saves. Empty if the node has no layer.
func save_tracks() -> PackedByteArray:
	return _field.save() if _prepare(false) else PackedByteArray()


## Replaces the tracks with saved ones, which may be from a ground of another depth or cell size.
## After an error, which is logged with its cause, they are as they were.
func load_tracks(save: PackedByteArray) -> Error:
	if not _prepare(false):
		return ERR_UNCONFIGURED
	return OK if _field.restore(save) else ERR_INVALID_DATA


## Erases the tracks over and under a box of the world. With none, it erases all and starts afresh.
func clear_tracks(area: AABB = AABB()) -> void:
	if not _prepare(false):
		return
	if area == AABB():
		_field.restart()
	else:
		_field.clear(_field.pose.inverse() * area.abs())


## The tracks that have changed since a revision, from 0, for another player's ground. It has:[br]
## [code]bytes[/code], for [method apply_changes];[br]
## [code]revision[/code], the next [param since] for a player who has applied them;[br]
## [code]changes_left[/code], that [param most_bytes] had no room for; 0 sets no limit.[br]
## [param area] is a box of the world, up to 65,536 cells across; none selects the whole ground. The
## result is empty after an error.
func write_changes(since: int, most_bytes: int = 0, area: AABB = AABB()) -> Dictionary:
	if not _prepare(false):
		return {}
	return _field.write_changes(_layer.bounds if area == AABB() else _field.pose.inverse() * area.abs(), since, most_bytes)


## Takes the bytes of [method write_changes] from a ground that has the same settings, and started in
## the same place. Packets may be lost, repeated or late. [member refill] is then the sender's.
func apply_changes(bytes: PackedByteArray) -> Error:
	if not _prepare(false):
		return ERR_UNCONFIGURED
	return OK if _field.apply_changes(bytes) else ERR_INVALID_DATA


## Brings the field and its base up to date with the properties and the parent. False if it has none.
## With `whole`, a large base is finished now rather than over several frames.
## Only without `waits` may a new depth be left to the thread.
func _prepare(whole: bool, waits: bool = true) -> bool:
	_follow_settings(waits)
	if _refused or not is_inside_tree():
		return not _refused
	if not _layer and get_parent() is Node3D:
		_layer = _Layer.new(_field, get_parent() as Node3D)
	if _layer:
		_field.color_channel = depth_colors - 1
		_layer.follow(mask, height_map != null, whole)
		if height_map or depth_map or _had_maps:
			_had_maps = height_map or depth_map
			_layer.follow_maps(self, height_map, height_scale, depth_map, map_size)
	return _layer and _layer.has_faces()


func _follow_settings(waits: bool) -> void:
	if _field and _field.is_changing():
		_refused = not _field.finish_change(waits)
		if _field.is_changing():
			return
	var alone: bool = not get_parent() or (get_parent() is VisualInstance3D and _Layer.Cover.can_cover(get_parent()))
	var floors: int = storeys if storeys > 0 else 1 if alone else _LEVEL_STOREYS
	var settings: Array = [depth, preset, cell_size, floors, memory_budget, steepest, edge_width]
	if settings == _given:
		return
	var only_depth: bool = _layer and not _refused and settings.slice(1) == _given.slice(1)
	_given = settings
	if only_depth and _has_sound_depth() and not waits and not Engine.is_editor_hint():
		_field.queue_depth(depth)
	else:
		_refused = not _configure(floors)


func _has_sound_depth() -> bool:
	return depth <= 1000.0 * cell_size and depth >= cell_size / 100.0


func _configure(floors: int) -> bool:
	if not _Field.is_available():
		push_error(_Field.MISSING)
		return false
	var field: _Field = _field if _field and _field.storeys == floors else _Field.new()
	if not field.configure(preset, cell_size, depth, floors, memory_budget << 20):
		return false
	if field != _field:
		if _field and not field.restore(_field.save()):
			return false
		_drop_layer()
		_field = field
		_look = _Look.new()
	_field.set_cover(steepest, edge_width)
	return true


func _drop_layer() -> void:
	if _layer:
		_layer.remove()
		_Layers.show_in(_field, null)
	_layer = null
	_captures = null


func _step() -> void:
	var bare: bool = not _prepare(false, false)
	if bare != (_bare_frames > 0):
		update_configuration_warnings()
	_bare_frames = _bare_frames + 1 if bare else 0
	if Engine.is_editor_hint():
		return
	if not bare:
		_field.advance(get_process_delta_time(), refill)
		# The next press fills in the groove of one that is skipped.
		if is_visible_in_tree() and not _field.is_busy():
			_colliders.press(_field, get_world_3d())
	elif _bare_frames == 10 and not _refused:
		push_warning("depthfx: %s: %s" % [get_path(), _NOTHING])


func _draw() -> void:
	var shown: bool = _prepare(false, false) and is_visible_in_tree()
	if not _layer:
		return
	_Layers.show_in(_field, get_world_3d() if shown else null)
	if not shown:
		_layer.draw(null, false)
		_captures = null
		return
	_layer.draw(_update_look(), true)
	if not Engine.is_editor_hint():
		if not _captures:
			_captures = _Captures.new(_field)
		_captures.take(self, _layer.bounds, capture_rate, debug_captures)


func _update_look() -> Material:
	var eyes: Array[Transform3D] = []
	if not Engine.is_editor_hint():
		for screen: Viewport in _Screens.showing(get_viewport()):
			eyes.append(screen.get_camera_3d().get_camera_transform())
	var middle: Vector3 = _field.pose * _layer.bounds.get_center()
	var uniforms: Dictionary[StringName, Variant] = _layer.get_uniforms()
	uniforms[&"dfx_taper"] = maxf(_field.edge_width / _field.cell_size, 1e-3)
	uniforms[&"dfx_least_upness"] = cos(deg_to_rad(steepest))
	if material and material.shader:
		uniforms.merge(_Look.uniforms_of(material))
		return _look.update(_field, material.shader, uniforms, eyes, middle)
	uniforms[&"layer_color"] = tint if texture else tint * _COLORS[preset]
	uniforms[&"layer_texture"] = texture
	uniforms[&"layer_texture_size"] = maxf(texture_size, 1e-6)
	return _look.update(_field, _CHEAP_SHADER if cheap_shading else _SHADER, uniforms, eyes, middle)
