extends "suite.gd"
## The stage of a test of the ground.

const DEPTH: float = 0.3

var ground: DepthFXGround = DepthFXGround.new()


## The hard ground is at height 0.
func add_ground(at: Vector3 = Vector3.ZERO) -> MeshInstance3D:
	var plane: PlaneMesh = PlaneMesh.new()
	plane.size = Vector2(8, 8)
	var base: MeshInstance3D = add_mesh(plane, at, FLOOR)
	ground.depth = DEPTH
	base.add_child(ground)
	look_at_snow(at)
	return base


func look_at_snow(at: Vector3) -> void:
	camera.look_at_from_position(at + Vector3(0, 3, 3), at)
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.5, 0.5, 0.5)
	var sun: DirectionalLight3D = DirectionalLight3D.new()
	sun.rotation = Vector3(-0.5, 1.2, 0)
	add_child(sun)


func add_presser(parent: Node) -> DepthFXPresser:
	var presser: DepthFXPresser = DepthFXPresser.new()
	parent.add_child(presser)
	return presser


## Long enough for a capture to be taken, come back and be shown, at any frame rate.
func settle() -> void:
	await get_tree().create_timer(0.1).timeout
	await wait_frames(6)


func dent_at(x: float, z: float = 0.0) -> float:
	return ground.query(Vector3(x, 0, z)).get("dent", NAN)


## Leaves a ball's print, `dent` deep.
func stamp(at: Vector3, dent: float) -> void:
	var ball: MeshInstance3D = add_ball(0.4, at + Vector3.UP * (ground.depth + 0.4 - dent), BODY)
	add_presser(ball)
	await settle()
	ball.free()
	await settle()
