@tool
extends RefCounted
## Paints highlights with compute shaders, and shows them on a canvas under the user's 2D, out of the
## reach of tone mapping, depth of field and TAA. On Forward+ and Mobile.
##
## It adds its effects to those of the camera's compositor, in the RenderingServer alone.

const Canvas := preload("../capture/canvas.gd")
const ComputePass := preload("compute_pass.gd")
const Constants := preload("../generated/addon_constants.gd")
const Frame := preload("frame.gd")
const Sheet := preload("../capture/sheet.gd")
const StorageImage := preload("storage_image.gd")

const ON_SRGB: Shader = preload("overlay.gdshader")
const PLAIN: Shader = preload("overlay_plain.gdshader")

var _viewport: Viewport
var _judge: ComputePass = ComputePass.new(preload("verdicts_in_compute.gdshaderinc"))
var _verdicts: StorageImage = StorageImage.new()
var _pass: ComputePass = ComputePass.new(preload("paint_in_compute.gdshaderinc"))
var _image: StorageImage = StorageImage.new()
var _canvas: Canvas
var _compositor: Compositor = Compositor.new()
## Only with MSAA, whose depth Godot resolves on both renderers only for a material.
var _request: Sheet
var _loan: Loan
## What the canvas was last told.
var _shown_as: Array = []


## Gives a camera its own compositor back when it is dropped.
class Loan:
	var camera: Camera3D

	func _init(lender: Camera3D) -> void:
		camera = lender

	func _notification(what: int) -> void:
		if what == NOTIFICATION_PREDELETE and is_instance_valid(camera):
			var own: RID = camera.compositor.get_rid() if camera.compositor else RID()
			RenderingServer.camera_set_compositor(camera.get_camera_rid(), own)


func _init(viewport: Viewport, textures: Array[RID]) -> void:
	_viewport = viewport
	_judge.read = textures
	_judge.pick = _depth_of
	_pass.read = textures.duplicate()
	_pass.read.append(_verdicts.texture.get_rid())
	_pass.pick = _depth_of
	# Godot sorts the very lowest layer last.
	_canvas = Canvas.new(viewport.get_viewport_rid(), ON_SRGB, RenderingServer.CANVAS_LAYER_MIN + 1)
	_canvas.material.set_shader_parameter(&"painted", _image.texture)


func paint(frame: Frame, atlas_size: Vector2i) -> void:
	var pixel_size: Vector2 = Vector2(frame.screen) / Vector2(frame.target)
	var region: Rect2i = Rect2i((Vector2(frame.region.position) / pixel_size).floor(), Vector2i.ZERO)
	region.end = Vector2i((Vector2(frame.region.end) / pixel_size).ceil()).min(frame.target)
	_image.resize(frame.target)
	var to_view: Projection = frame.lens.unproject()
	var numbers: PackedInt32Array = [
		frame.slot_count, region.position.x, region.position.y, int(frame.depth_is_offset), Constants.TRAIT_PLAIN
	]
	_pass.constants = (
		PackedVector4Array([to_view.x, to_view.y, to_view.z, to_view.w]).to_byte_array()
		+ PackedVector3Array([frame.lens.to_view.basis.y]).to_byte_array()
		+ numbers.to_byte_array()
		+ PackedVector2Array([frame.screen, pixel_size]).to_byte_array()
		+ PackedFloat32Array([frame.time, 0, 0, 0]).to_byte_array()
	)
	_pass.written = [_image.rid]
	_pass.pixels = region.size
	_verdicts.resize(atlas_size)
	_judge.constants = _pass.constants
	_judge.written = [_verdicts.rid]
	_judge.pixels = atlas_size
	_follow(_viewport.get_camera_3d())
	_show(region)
	_request_depth(frame)
	_judge.effect_callback_type = _pass.effect_callback_type


func rest() -> void:
	if _loan:
		_canvas.clear()
	_request = null
	_loan = null


static func _depth_of(buffers: RenderSceneBuffersRD) -> RID:
	if buffers.get_msaa_3d() == RenderingServer.VIEWPORT_MSAA_DISABLED:
		return buffers.get_depth_layer(0)
	var copied: bool = buffers.has_texture(&"render_buffers", &"back_depth")
	return buffers.get_texture(&"render_buffers", &"back_depth") if copied else RID()


static func _compositor_of(camera: Camera3D) -> Compositor:
	if camera.compositor:
		return camera.compositor
	# Godot keeps the WorldEnvironments that have one in this group, and uses the first.
	var group: String = "_world_compositor_%d" % camera.get_world_3d().scenario.get_id()
	var holder: WorldEnvironment = camera.get_tree().get_first_node_in_group(group)
	return holder.compositor if holder else null


func _show(region: Rect2) -> void:
	var is_linear: bool = _viewport.is_using_hdr_2d()
	var shader: Shader = PLAIN if is_linear or _viewport.has_transparent_background() else ON_SRGB
	var wanted: Array = [region, is_linear, shader]
	if wanted == _shown_as:
		return
	_shown_as = wanted
	if _canvas.material.shader != shader:
		_canvas.material.shader = shader
	_canvas.material.set_shader_parameter(&"region", region)
	_canvas.material.set_shader_parameter(&"target_is_linear", is_linear)


func _follow(camera: Camera3D) -> void:
	if not _loan or not is_instance_valid(_loan.camera) or _loan.camera != camera:
		rest()
		_loan = Loan.new(camera)
		_canvas.add_anywhere()
	var effects: Array[CompositorEffect] = [_judge, _pass]
	var users: Compositor = _compositor_of(camera)
	if users:
		effects.append_array(users.compositor_effects)
	if effects != _compositor.compositor_effects:
		_compositor.compositor_effects = effects
	RenderingServer.camera_set_compositor(camera.get_camera_rid(), _compositor.get_rid())


## Either way, the depth is as the opaque things left it.
func _request_depth(frame: Frame) -> void:
	if _viewport.msaa_3d == Viewport.MSAA_DISABLED:
		_request = null
		_pass.effect_callback_type = CompositorEffect.EFFECT_CALLBACK_TYPE_PRE_TRANSPARENT
		return
	if not _request:
		_request = Sheet.new(preload("depth_request.gdshader"))
	_request.place(frame.lens.world.scenario, frame.lens.cull_mask, frame.lens, Rect2(Vector2.ZERO, frame.screen))
	_pass.effect_callback_type = CompositorEffect.EFFECT_CALLBACK_TYPE_POST_TRANSPARENT
