@tool
extends "depth_view.gd"
## Captures the nearest surface of many shapes in one pass, each in a slot of its own.

const Booths := preload("booths.gd")
const Display := preload("display.gd")
const MaterialKinds := preload("material_kinds.gd")
const Shape := preload("shape.gd")

const MAX_SIDE: int = 8192

var _display: Display
var _window: Rect2
## Where the last shelf goes on, and the size of all shelves.
var _cursor: Vector2i
var _used: Vector2i
var _kinds: MaterialKinds = MaterialKinds.new()
var _booths: Booths


func _init(consumer: RID) -> void:
	super(consumer)
	_booths = Booths.new(rid)


## With no `root`, it only holds a slot for others to `share`.
func new_shape(root: Node) -> Shape:
	return Shape.new(root, self, _kinds, _booths)


## Before any of its shapes follows its meshes.
func begin_frame() -> void:
	_kinds.begin_frame()


## Gives each shape a slot for its `body`. Those for which there is no room are put to rest.
func arrange(lens: Lens, centre: Vector2, shapes: Array[Shape]) -> void:
	var cells: Array[Rect2i] = _pack(shapes)
	# Among many, one that grows should find room without all being moved.
	reserve((_used + Vector2i(0, _used.y >> 4 if shapes.size() > Shape.INSPECTED_MESHES else 0)).mini(MAX_SIDE))
	_window = Rect2(centre - Vector2(size) / 2.0, size)
	var whole: Rect2i = Rect2i(Vector2i.ZERO, size)
	var stretch: float = _stretch_of(lens)
	for i: int in shapes.size():
		if whole.encloses(cells[i]):
			shapes[i].draw_in(cells[i], _window, stretch)
		else:
			shapes[i].rest()


## Finds one shape a slot and leaves all others where they are. False if that cannot be done.
func rearrange(lens: Lens, shape: Shape) -> bool:
	var needed: Vector2i = shape.measure_room()
	var cell: Rect2i = shape.cell
	if needed.x > cell.size.x or needed.y > cell.size.y:
		# It is changing, so it gets room to grow.
		cell = _take(Vector2i(needed * 1.25), size.x)
		if cell.end.x > size.x or cell.end.y > size.y:
			return false
	shape.draw_in(cell, _window, _stretch_of(lens))
	return true


## Draws a shape into the slot of `host`, whose body encloses its own.
func share(lens: Lens, shape: Shape, host: Shape) -> void:
	shape.slot = Rect2i(host.slot.position + shape.body.position - host.body.position, shape.body.size)
	shape.draw(_window, _stretch_of(lens))


func capture(lens: Lens) -> void:
	_booths.render(lens)
	render_window(lens, _window)


## Shows `picture`, which is the atlas or a copy, in a corner of `viewport`, or with null stops showing it.
func display_in(viewport: Viewport, picture: RID, lens: Lens, at_right: bool) -> void:
	if not viewport:
		_display = null
		return
	if not _display or _display.viewport != viewport:
		_display = Display.new(viewport, picture)
	_display.update(size, lens, at_right)


## A lens's pixels are a little off square when its viewport is scaled.
static func _stretch_of(lens: Lens) -> float:
	return -lens.pitch.y / lens.pitch.x


## Shelves, tallest first. Returns each shape's cell.
func _pack(shapes: Array[Shape]) -> Array[Rect2i]:
	var order: PackedInt64Array = []
	var rooms: Array[Vector2i] = []
	var area: int = 0
	var widest: int = 0
	for shape: Shape in shapes:
		var needed: Vector2i = shape.measure_room()
		order.append(rooms.size() - (needed.y << 32))
		rooms.append(needed)
		area += needed.x * needed.y
		widest = maxi(widest, needed.x)
	order.sort()
	var width: int = mini(side_for(maxi(widest, ceili(sqrt(area)))), MAX_SIDE)
	# Another width would give the view both the larger width and the larger height for a while.
	if size.x >= widest and size.x > 0.7 * width and size.x < 2.0 * width and width < 0.7 * MAX_SIDE:
		width = size.x
	_cursor = Vector2i.ZERO
	_used = Vector2i.ZERO
	var cells: Array[Rect2i] = []
	cells.resize(rooms.size())
	for entry: int in order:
		cells[entry & 0xFFFFFFFF] = _take(rooms[entry & 0xFFFFFFFF], width)
	return cells


func _take(needed: Vector2i, width: int) -> Rect2i:
	if _cursor.x + needed.x > width:
		_cursor = Vector2i(0, _used.y)
	var cell: Rect2i = Rect2i(_cursor, needed)
	_cursor.x = cell.end.x
	_used = _used.max(cell.end)
	return cell
