@tool
extends "../capture/depth_view.gd"
## Measures how much of a subject is hidden. Godot lets no result out of the user's own view, so
## this renders a small window of the same world round one subject at a time, and counts there.

const Entry := preload("entry.gd")
const Frame := preload("frame.gd")
const Readback := preload("../capture/readback.gd")
const Sheet := preload("../capture/sheet.gd")
const Subject := preload("subject.gd")

const SIDE: int = 64
## Above the twenty render layers that a project can use, and those of the editor's gizmos.
const LAYER: int = 1 << 31
const SUBJECT_INTERVAL_MSEC: int = 100
const STALL_INTERVAL_MSEC: int = 200

var sheet: Sheet = Sheet.new(preload("probe.gdshader"))

var _readback: Readback = Readback.new()
var _world: RID
var _last_msec: int = 0


func _init(consumer: RID) -> void:
	super(consumer)
	resize(Vector2i(SIDE, SIDE))
	RenderingServer.viewport_set_debug_draw(rid, RenderingServer.VIEWPORT_DEBUG_DRAW_UNSHADED)
	sheet.material.set_shader_parameter(&"screen_size", Vector2(size))
	_readback.arrived.connect(_count)


## Takes the one that has waited longest.
func measure(frame: Frame, entries: Array[Entry]) -> void:
	var now: int = Time.get_ticks_msec()
	if Readback.stalls() and now - _last_msec < STALL_INTERVAL_MSEC:
		return
	var chosen: Entry
	var oldest: int = now - SUBJECT_INTERVAL_MSEC
	for entry: Entry in entries:
		if entry.last_measured_msec < oldest and entry.shape.slot.has_area():
			oldest = entry.last_measured_msec
			chosen = entry
	if chosen:
		_last_msec = now
		chosen.last_measured_msec = now
		sheet.material.set_shader_parameter(&"slot_count", frame.slot_count)
		sheet.material.set_shader_parameter(&"up_in_view", frame.lens.to_view.basis.y)
		_aim(frame.lens.world.scenario, frame.lens, chosen.row, chosen.shape.body)
		_readback.request(self, chosen.subject.get_instance_id())


## Each pixel of the probe has its centre on that of a pixel of the slot, `stride` from the next.
func _aim(world: RID, lens: Lens, slot: int, body: Rect2i) -> void:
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
	sheet.place(world, LAYER, lens, window)
	if world != _world:
		_world = world
		RenderingServer.viewport_set_scenario(rid, world)
	RenderingServer.camera_set_cull_mask(camera.rid, lens.cull_mask | LAYER)
	render_window(lens, window)


func _count(image: Image, subject_id: int) -> void:
	image.convert(Image.FORMAT_RGBF)
	while image.get_width() > 1:
		image.shrink_x2()
	var mean: Color = image.get_pixel(0, 0)
	if is_instance_id_valid(subject_id) and mean.r * SIDE * SIDE > 0.5:
		var subject: Subject = instance_from_id(subject_id)
		# The user's handler may well remove the last highlight, and this object with it.
		subject.on_measured.call_deferred(snappedf(minf(mean.g / mean.r, 1.0), 0.001))
