@tool
extends RefCounted
## How a viewport is drawn in this frame, and how much of it has highlights.

const Lens := preload("../capture/lens.gd")

var lens: Lens = Lens.new()
## The size of the viewport's picture, and of its 3D, which may be scaled.
var target: Vector2i
var screen: Vector2i
## In the pixels of the 3D: one pixel of a style, and all that is painted.
var style_scale: float
var region: Rect2i
var slot_count: int
## The seconds by which patterns have spun and scrolled.
var time: float
## The scene's depth is sampled up to a pixel away from the pixels' centres.
var depth_is_offset: bool
## It is another view than in the last frame.
var moved: bool


## False if the viewport shows no 3D that can be marked.
func follow(viewport: Viewport) -> bool:
	var camera: Camera3D = viewport.get_camera_3d() if viewport.is_inside_tree() else null
	if not camera or viewport.disable_3d or viewport.use_xr:
		return false
	var stretch: Vector2 = viewport.get_stretch_transform().get_scale()
	var size: Vector2 = (viewport.get_visible_rect().size * stretch).round()
	target = size
	screen = size * viewport.scaling_3d_scale
	if screen.x <= 0 or screen.y <= 0:
		return false
	moved = lens.follow(camera, screen, size.aspect())
	style_scale = stretch.y * viewport.scaling_3d_scale
	depth_is_offset = (
		viewport.msaa_3d != Viewport.MSAA_DISABLED
		or viewport.use_taa
		or viewport.scaling_3d_mode == Viewport.SCALING_3D_MODE_FSR2
		or viewport.scaling_3d_mode == Viewport.SCALING_3D_MODE_METALFX_TEMPORAL
	)
	return true
