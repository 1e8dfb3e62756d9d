@tool
extends "window.gd"
## Measures how much of a subject is hidden, in the user's own world.

const Entry := preload("entry.gd")
const Frame := preload("frame.gd")
const Subject := preload("subject.gd")

const SUBJECT_INTERVAL_MSEC: int = 100
const STALL_INTERVAL_MSEC: int = 200

var _last_msec: int = 0


func _init(consumer: RID) -> void:
	super(consumer, preload("probe.gdshader"), _count)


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
		_aim(frame.lens.world, frame.lens.world.scenario, frame.lens, chosen.row, chosen.shape.body)
		_readback.request(self, chosen.subject.get_instance_id())


func _count(image: Image, subject_id: int) -> void:
	image.convert(Image.FORMAT_RGBF)
	while image.get_width() > 1:
		image.shrink_x2()
	var mean: Color = image.get_pixel(0, 0)
	if is_instance_id_valid(subject_id) and mean.r * SIDE * SIDE > 0.5:
		var subject: Subject = instance_from_id(subject_id)
		# The user's handler may well remove the last highlight, and this object with it.
		subject.on_measured.call_deferred(snappedf(minf(mean.g / mean.r, 1.0), 0.001))
