@tool
extends "../capture/depth_view.gd"
## Godot lets no result out of the user's own view. So to measure, this renders a small window round
## one subject at a time, with a sheet that compares the subject's slot with the depth there.

const Readback := preload("../capture/readback.gd")
const Sheet := preload("../capture/sheet.gd")

const SIDE: int = 64
## Above the twenty render layers that a project can use, and those of the editor's gizmos.
const LAYER: int = 1 << 31

var sheet: Sheet

var _readback: Readback = Readback.new()
## What owns the scenario in view. It is kept, because Godot logs an error when a viewport leaves a
## scenario that has been freed.
var _world: RefCounted


## `count` takes each picture, and the note of its request.
func _init(consumer: RID, shader: Shader, count: Callable) -> void:
	super(consumer)
	_readback.arrived.connect(count)
	resize(Vector2i(SIDE, SIDE))
	RenderingServer.viewport_set_debug_draw(rid, RenderingServer.VIEWPORT_DEBUG_DRAW_UNSHADED)
	sheet = Sheet.new(shader)
	sheet.material.set_shader_parameter(&"screen_size", Vector2(size))


## Each pixel of the probe has its centre on that of a pixel of the slot, `stride` from the next.
func _aim(world: RefCounted, world_scenario: RID, lens: Lens, slot: int, body: Rect2i) -> void:
	var stride: int = ceili(maxi(body.size.x, body.size.y) / (SIDE - 8.0))
	var first: Vector2i = body.get_center() - Vector2i.ONE * (stride * SIDE >> 1)
	var corner: Vector2 = Vector2(first) + Vector2.ONE * (0.5 - 0.5 * stride)
	var window: Rect2 = Rect2(corner, Vector2.ONE * stride * SIDE)
	var to_lens: Projection = Projection.IDENTITY
	to_lens.x.x = stride
	to_lens.y.y = stride
	to_lens.w = Vector4(corner.x, corner.y, 0, 1)
	sheet.material.set_shader_parameter(&"pixel_to_view", lens.unproject() * to_lens)
	sheet.material.set_shader_parameter(&"window", Vector4i(first.x, first.y, stride, slot))
	sheet.material.set_shader_parameter(&"camera", lens.camera_for(window))
	sheet.place(world_scenario, LAYER, lens, window)
	if world != _world:
		RenderingServer.viewport_set_scenario(rid, world_scenario)
		_world = world
	RenderingServer.camera_set_cull_mask(camera.rid, lens.cull_mask | LAYER)
	render_window(lens, window)
