@tool
extends "../highlight/window.gd"
## Measures how much of a subject is hidden by what its hole would cut. It looks at a stage on which
## those things stand alone and whole, so the answer is the same while the hole is open.

const Constants := preload("../generated/addon_constants.gd")
const Entry := preload("../highlight/entry.gd")
const Hole := preload("hole.gd")

const STALL_INTERVAL_MSEC: int = 100

var _last_msec: int = 0


func _init(consumer: RID) -> void:
	super(consumer, preload("probe.gdshader"), _count)


func is_ready() -> bool:
	return not Readback.stalls() or Time.get_ticks_msec() - _last_msec >= STALL_INTERVAL_MSEC


func measure(stage: Owned, lens: Lens, entry: Entry, hole: Hole) -> void:
	_last_msec = Time.get_ticks_msec()
	sheet.material.set_shader_parameter(&"hole_limits", hole.limits)
	_aim(stage, stage.rid, lens, entry.row, entry.shape.body)
	_readback.request(self, hole.get_instance_id())


func _count(image: Image, hole_id: int) -> void:
	image.convert(Image.FORMAT_R8)
	var codes: PackedByteArray = image.get_data()
	codes.sort()
	var first_seen: int = codes.bsearch(Constants.CUT_SEEN >> 1)
	var first_hidden: int = codes.bsearch(Constants.CUT_HIDDEN - (Constants.CUT_SEEN >> 1))
	if not is_instance_id_valid(hole_id):
		return
	var deepest: int = codes[first_hidden - 1] - Constants.CUT_SEEN if first_hidden > first_seen else 0
	deepest = maxi(deepest, codes[-1] - Constants.CUT_HIDDEN)
	var hidden: float = (codes.size() - first_hidden) / maxf(codes.size() - first_seen, 1.0)
	(instance_from_id(hole_id) as Hole).take_finding(hidden, 1.0 - deepest / float(Constants.CUT_STEPS))
