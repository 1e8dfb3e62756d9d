extends RefCounted
## A camera's depth, as a texture for the canvas. On Forward+ and Mobile.
##
## It adds an effect to those of the camera's compositor, in the RenderingServer alone.

const DepthCopy := preload("depth_copy.gd")
const Lens := preload("../capture/lens.gd")
const Sheet := preload("../capture/sheet.gd")

var texture: RID

var _copy: DepthCopy = DepthCopy.new()
var _compositor: Compositor = Compositor.new()
var _request: Sheet = Sheet.new(preload("depth_request.gdshader"))
var _loan: Loan


## Gives a camera its own compositor back when it is dropped.
class Loan:
	var camera: Camera3D

	func _init(lender: Camera3D) -> void:
		camera = lender

	func _notification(what: int) -> void:
		if what == NOTIFICATION_PREDELETE and is_instance_valid(camera):
			var own: RID = camera.compositor.get_rid() if camera.compositor else RID()
			RenderingServer.camera_set_compositor(camera.get_camera_rid(), own)


static func is_available() -> bool:
	return RenderingServer.get_rendering_device() != null


static func _compositor_of(camera: Camera3D) -> Compositor:
	if camera.compositor:
		return camera.compositor
	# Godot keeps the WorldEnvironments that have one in this group, and uses the first.
	var group: String = "_world_compositor_%d" % camera.get_world_3d().scenario.get_id()
	var holder: WorldEnvironment = camera.get_tree().get_first_node_in_group(group)
	return holder.compositor if holder else null


## Before each frame that needs `texture`.
func follow(camera: Camera3D, lens: Lens, size: Vector2i) -> void:
	if not _loan or not is_instance_valid(_loan.camera) or _loan.camera != camera:
		rest()
		_loan = Loan.new(camera)
		_request.set_visible(true)
	var effects: Array[CompositorEffect] = [_copy]
	var users: Compositor = _compositor_of(camera)
	if users:
		effects.append_array(users.compositor_effects)
	if effects != _compositor.compositor_effects:
		_compositor.compositor_effects = effects
	RenderingServer.camera_set_compositor(camera.get_camera_rid(), _compositor.get_rid())
	_request.place(lens.world.scenario, lens.cull_mask, lens, Rect2(Vector2.ZERO, size))
	texture = _copy.resize(size)


func rest() -> void:
	_request.set_visible(false)
	_loan = null
