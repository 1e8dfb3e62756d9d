extends Node3D
## A figure that walks wherever it is moved. A planted boot stays still, so it leaves a clean print.

## The distance walked in a step of each foot.
const CYCLE: float = 1.9
const LIFT: float = 0.36
const HIP_HEIGHT: float = 0.9

@export var coat: Material

var _phase: float = 0.0
var _stride: float = 0.0

@onready var _last_position: Vector3 = global_position
@onready var _boots: Array[Node3D] = [$LeftBoot, $RightBoot]
@onready var _legs: Array[Node3D] = [$LeftLeg, $RightLeg]
@onready var _arms: Array[Node3D] = [$LeftArm, $RightArm]


func _ready() -> void:
	for part: MeshInstance3D in [$Torso, $LeftArm/Sleeve, $RightArm/Sleeve, $Hat]:
		part.material_override = coat
	pose(0.0, 0.0)


func _physics_process(delta: float) -> void:
	var moved: Vector3 = (global_position - _last_position) * Vector3(1, 0, 1)
	_last_position = global_position
	var walking: bool = moved.length() > 0.1 * delta
	if walking:
		rotation.y = lerp_angle(rotation.y, atan2(moved.x, moved.z), minf(12.0 * delta, 1.0))
	pose(_phase + moved.length() / CYCLE, move_toward(_stride, float(walking), 6.0 * delta))


## `phase` counts cycles. `stride` is 0 when standing and 1 when walking.
func pose(phase: float, stride: float) -> void:
	_phase = phase
	_stride = stride
	for side: int in 2:
		var step: float = fposmod(phase + 0.5 * side, 1.0) * 2.0
		var ahead: float = 0.5 - step if step < 1.0 else smoothstep(1.05, 1.95, step) - 0.5
		var raised: float = 0.0 if step < 1.0 else sqrt(sin((step - 1.0) * PI))
		var boot: Node3D = _boots[side]
		boot.position.y = 0.06 + raised * LIFT * stride
		boot.position.z = 0.04 + ahead * CYCLE / 2.0 * stride
		var hip: Vector3 = Vector3(boot.position.x, HIP_HEIGHT, 0.0)
		var leg: Vector3 = hip - boot.position - Vector3(0, 0.04, -0.05)
		_legs[side].transform = Transform3D(Basis(Quaternion(Vector3.UP, leg.normalized())), hip - leg / 2.0)
		_legs[side].scale.y = leg.length()
		_arms[side].rotation.x = 1.4 * ahead * stride
