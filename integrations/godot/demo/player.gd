extends CharacterBody3D
## Walks by the keys, relative to a camera that the mouse turns.

const SPEED: float = 3.2
const JUMP_SPEED: float = 4.5

@onready var _pivot: Node3D = $Pivot


func _physics_process(delta: float) -> void:
	var keys: Vector2 = Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	keys += Vector2(_held(KEY_D) - _held(KEY_A), _held(KEY_S) - _held(KEY_W))
	var way: Vector2 = keys.limit_length().rotated(-_pivot.rotation.y) * SPEED
	velocity = Vector3(way.x, velocity.y, way.y) + get_gravity() * delta
	if is_on_floor() and Input.is_physical_key_pressed(KEY_SPACE):
		velocity.y = JUMP_SPEED
	move_and_slide()


func _unhandled_input(event: InputEvent) -> void:
	var drag: InputEventMouseMotion = event as InputEventMouseMotion
	if drag and drag.button_mask != 0:
		_pivot.rotation.y -= drag.relative.x * 0.005
		_pivot.rotation.x = clampf(_pivot.rotation.x - drag.relative.y * 0.005, -1.4, -0.05)


static func _held(key: Key) -> float:
	return float(Input.is_physical_key_pressed(key))
