@tool
extends RefCounted
## One subject in one view.

const Lens := preload("../capture/lens.gd")
const Members := preload("members.gd")
const Shape := preload("../capture/shape.gd")
const StyleTable := preload("style_table.gd")
const Subject := preload("subject.gd")
const Traits := preload("traits.gd")

var subject: Subject
var shape: Shape
## Of the slot table; those of blockers come after all others.
var row: int
## Its records in the style table.
var first_style: int
var style_count: int = 0
## Its style needs TEXEL_CENTRE.
var centred: bool = false
## The pixels that it may cover, and those that its marks may.
var seen: Rect2i
var painted: Rect2i
## In the world, the top of the layer that it stands in; all zero for none.
var level: Plane
var last_measured_msec: int = 0
## Whether its row is in the view's queue, and whether its node has news.
var queued: bool = false
var undescribed: bool = true

var _queue: Array[int]
## As its node last described it.
var _shown: bool = false
var _reach: int = 0
## The numbers of a crowd's styles that are still to be written, and what they were all written with.
var _restyled: Dictionary[int, bool] = {}
var _styled_with: Array = []


## It adds its row to `queue` whenever it needs the view's attention.
func _init(marked: Subject, its_shape: Shape, queue: Array[int]) -> void:
	subject = marked
	shape = its_shape
	_queue = queue
	shape.stirred.connect(wake)
	shape.blocks = subject.blocks
	subject.changed.connect(_on_changed)
	if subject.members:
		shape.members = subject.members.texture
		subject.members.restyled.connect(_on_restyled)


func wake() -> void:
	if not queued:
		queued = true
		_queue.append(row)


## Finds its body on the screen. True if that must be done in the next frame too.
func follow(lens: Lens, screen: Rect2) -> bool:
	seen = shape.project(lens, screen) if _shown else Rect2i()
	painted = seen.grow(_reach)
	if not seen.has_area():
		shape.body = seen
		shape.rest()
	return _shown and shape.restless


## `scale` is one pixel of a style, in those of the 3D.
func describe(styles: StyleTable, scale: float) -> void:
	undescribed = false
	subject.describe.call()
	_shown = subject.shown
	shape.select(subject.mask, subject.all_meshes, subject.instance)
	if subject.blocks:
		return
	centred = Traits.needs_centre(subject.style)
	var needed: int = subject.members.styles.size() if subject.members else 1
	if needed > style_count:
		for record: int in style_count:
			styles.erase(first_style + record)
		style_count = nearest_po2(needed)
		first_style = styles.add(style_count)
		_styled_with = []
	if subject.members:
		_write_members(styles, scale)
	else:
		styles.write(first_style, subject.style, subject, scale)
	if not subject.shown and not subject.members:
		styles.erase(first_style)
	shape.margin = styles.longest_reach(first_style, style_count)
	_reach = shape.margin + 1


func _write_members(styles: StyleTable, scale: float) -> void:
	var members: Members = subject.members
	var common: Array = [subject.opacity, scale]
	for number: int in _restyled.keys() if common == _styled_with else range(members.styles.size()):
		if members.styles[number]:
			styles.write(first_style + number, members.styles[number], subject, scale)
		else:
			styles.erase(first_style + number)
	styles.write(first_style + Members.COMMON, subject.style, subject, scale)
	members.upload()
	_restyled.clear()
	_styled_with = common


func _on_changed() -> void:
	undescribed = true
	wake()


func _on_restyled(number: int) -> void:
	_restyled[number] = true
	_on_changed()
