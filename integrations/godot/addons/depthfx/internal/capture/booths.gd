@tool
extends RefCounted
## Views for the meshes that only their own materials can draw. Such a material cannot be told about
## slots, so its depth is taken in a booth and then copied into the atlas. Shapes that lie near each
## other and do not overlap share one.

const DepthView := preload("depth_view.gd")
const Lens := preload("lens.gd")
const Proxy := preload("proxy.gd")
const Sheet := preload("sheet.gd")

## A window moves by multiples of this, so that an ordered dither lands as it does in the scene.
const DITHER_SIDE: int = 8
## A booth grows to this many pixels a side to take more shapes in.
const SHARED_SIDE: int = 1024

var _atlas: RID
var _booths: Array[Booth] = []
var _guests: Dictionary[Guest, bool] = {}


## What one shape has drawn in a booth.
class Guest:
	var proxies: Array[Proxy]
	var body: Rect2i
	var copy: Sheet = Sheet.new(preload("booth_copy.gdshader"))

	func _init(atlas_scenario: RID) -> void:
		copy.fill(atlas_scenario)


class Booth:
	extends DepthView

	var guests: Array[Guest] = []
	var window: Rect2i
	var idle_frames: int = 0

	var _depth: Sheet = Sheet.new(preload("booth_depth.gdshader"))

	func _init(atlas: RID) -> void:
		super(atlas)
		_depth.fill(scenario.rid)

	func take(guest: Guest) -> bool:
		var grown: Rect2i = window.merge(guest.body) if guests else guest.body
		if guests and maxi(grown.size.x, grown.size.y) > SHARED_SIDE - DITHER_SIDE:
			return false
		for other: Guest in guests:
			if other.body.intersects(guest.body):
				return false
		window = grown
		guests.append(guest)
		return true

	func serve(lens: Lens) -> void:
		idle_frames = 0 if guests else idle_frames + 1
		if guests.is_empty():
			return
		var corner: Vector2i = Vector2i((Vector2(window.position) / DITHER_SIDE).floor()) * DITHER_SIDE
		reserve(window.end - corner)
		render_window(lens, Rect2(corner, size))
		for guest: Guest in guests:
			for proxy: Proxy in guest.proxies:
				proxy.show_in(scenario.rid)
			guest.copy.material.set_shader_parameter(&"booth", texture)
			guest.copy.material.set_shader_parameter(&"inset", guest.body.position - corner)
		guests.clear()


func _init(atlas: RID) -> void:
	_atlas = atlas


## For the next `render`. `slot` is the first and last corner in the atlas.
func admit(guest: Guest, body: Rect2i, slot: Vector4) -> void:
	guest.body = body
	guest.copy.material.set_shader_parameter(&"slot", slot)
	_guests[guest] = true


func dismiss(guest: Guest) -> void:
	_guests.erase(guest)


func render(lens: Lens) -> void:
	for guest: Guest in _guests:
		var index: int = 0
		while index < _booths.size() and not _booths[index].take(guest):
			index += 1
		if index == _booths.size():
			_booths.append(Booth.new(_atlas))
			_booths[index].take(guest)
	_guests.clear()
	for booth: Booth in _booths:
		booth.serve(lens)
	if _booths and _booths[-1].idle_frames > DepthView.SHRINK_DELAY:
		_booths.pop_back()
