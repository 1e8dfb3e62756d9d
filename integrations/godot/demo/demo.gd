extends Node3D
## Moves the guard, the ball and the van, and shows what a script can ask of the add-on.

const SAVE_PATH: String = "user://snow.tracks"
const HELP: String = (
	"WASD walk    Space jump    Drag to look\n"
	+ "N night vision    R snowfall    C captures    K keep tracks    L load them\n%s"
)

var _time: float = 0.0
var _sight: String = "In the open."

@onready var _player: Node3D = $Player
@onready var _highlight: DepthFXHighlight = $Player/Walker/Highlight
@onready var _snow: DepthFXGround = $Snowfield/Ground
@onready var _guard: Node3D = $Guard
@onready var _guard_presser: DepthFXPresser = $Guard/Presser
@onready var _ball: Node3D = $Ball
@onready var _van: Node3D = $Van
@onready var _goggles: Node3D = $Player/Pivot/Camera/Goggles
@onready var _label: Label = $Label


func _ready() -> void:
	# Compatibility adds a light that casts shadows in sRGB, which would burn the snow out.
	if not RenderingServer.get_rendering_device():
		($Sun as Light3D).light_energy *= 0.22
	_highlight.hidden_changed.connect(_on_hidden_changed)


func _physics_process(delta: float) -> void:
	_time += delta
	var round_snow: Vector2 = Vector2.from_angle(0.45 * _time) * (3.2 + 0.6 * sin(0.21 * _time))
	_guard.position = Vector3(round_snow.x - 3.0, 0.03, round_snow.y - 1.5)
	_ball.position = Vector3(8.5 + 1.8 * sin(0.9 * _time), 0.45, 4.0 + 1.8 * sin(0.63 * _time))
	var round_yard: Vector2 = Vector2.from_angle(0.7 * _time) * (3.4 + 0.6 * sin(0.27 * _time))
	_van.position = Vector3(round_yard.x - 7.5, 0.02, round_yard.y - 13.0)
	_van.rotation.y = -0.7 * _time
	_label.text = HELP % (_sight + _read_tracks())


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match (event as InputEventKey).keycode:
		KEY_N:
			_goggles.visible = not _goggles.visible
		KEY_R:
			_snow.refill = 0.03 - _snow.refill
		KEY_C:
			_highlight.debug_captures = not _highlight.debug_captures
			_snow.debug_captures = _highlight.debug_captures
		KEY_K:
			FileAccess.open(SAVE_PATH, FileAccess.WRITE).store_buffer(_snow.save_tracks())
		KEY_L when FileAccess.file_exists(SAVE_PATH):
			_snow.load_tracks(FileAccess.get_file_as_bytes(SAVE_PATH))


func _on_hidden_changed(is_hidden: bool) -> void:
	_sight = "Hidden." if is_hidden else "In the open."


func _read_tracks() -> String:
	var snow: Dictionary = _snow.query(_player.global_position)
	if snow and snow["actor"] == _guard_presser.get_actor():
		return " The guard passed here %d seconds ago." % snow["age"]
	return ""
