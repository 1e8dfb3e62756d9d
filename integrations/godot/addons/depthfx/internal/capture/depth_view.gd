@tool
extends "target.gd"
## A 3D view that hands on its shaders' colours unchanged, to a byte a channel.

const Lens := preload("lens.gd")
const Owned := preload("../owned.gd")

## Frames for which a view stays larger than it need be, so that it is not allocated over and over.
const SHRINK_DELAY: int = 120
const LEAST_SIDE: int = 64

var camera: Owned = Owned.new(RenderingServer.camera_create())
var scenario: Owned = Owned.new(RenderingServer.scenario_create())

var _environment: Environment = Environment.new()
var _attributes: CameraAttributesPractical = CameraAttributesPractical.new()
var _compositor: Compositor = Compositor.new()
var _frames_too_large: int = 0
var _handed_on: bool = false


func _init(consumer: RID) -> void:
	super(consumer)
	_environment.background_mode = Environment.BG_COLOR
	_environment.background_color = Color.BLACK
	_environment.ambient_light_source = Environment.AMBIENT_SOURCE_DISABLED
	_environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	RenderingServer.camera_set_environment(camera.rid, _environment.get_rid())
	RenderingServer.camera_set_camera_attributes(camera.rid, _attributes.get_rid())
	RenderingServer.camera_set_compositor(camera.rid, _compositor.get_rid())
	RenderingServer.viewport_attach_camera(rid, camera.rid)
	RenderingServer.viewport_set_scenario(rid, scenario.rid)
	RenderingServer.viewport_set_disable_2d(rid, true)
	RenderingServer.viewport_set_positional_shadow_atlas_size(rid, 0)
	# Without it, Forward+ and Mobile would apply the sRGB curve, and Mobile would lose dark values.
	RenderingServer.viewport_set_use_hdr_2d(rid, RenderingServer.get_rendering_device() != null)


## Leaves the picture to an effect, which takes it from the 3D's own buffer. That may have any size,
## and the viewport's texture, which nothing then reads, shrinks to half of it.
func hand_to(effect: CompositorEffect) -> void:
	_handed_on = true
	_compositor.compositor_effects = [effect]
	scale = 2
	RenderingServer.viewport_set_scaling_3d_scale(rid, scale)
	resize(Vector2i(LEAST_SIDE, LEAST_SIDE))


## The side that the view would have for this many pixels. For the viewport's texture that is a power
## of two: Forward+ blurs any other size a little.
func side_for(pixels: int) -> int:
	var power: int = nearest_po2(maxi(pixels, LEAST_SIDE))
	var step: int = maxi(power >> 4, LEAST_SIDE) if _handed_on else power
	return maxi(ceili(pixels / float(step)), 1) * step


## Makes room for `needed` pixels.
func reserve(needed: Vector2i) -> void:
	var snug: Vector2i = Vector2i(side_for(needed.x), side_for(needed.y))
	_frames_too_large = 0 if snug == size else _frames_too_large + 1
	resize(snug if _frames_too_large > SHRINK_DELAY else size.max(snug))


func render_window(lens: Lens, window: Rect2) -> void:
	lens.aim(camera.rid, window)
	render()
