@tool
extends RefCounted
## The textures of a view's patterns, side by side in one image, so that there may be any number.
## Each is shrunk to about the size at which it is shown, and so needs no mipmaps.

const CELL: int = 512
const COLUMNS: int = 4

var texture: ImageTexture = ImageTexture.new()

var _image: Image = Image.create_empty(1, 1, false, Image.FORMAT_RGBA8)
## By cell: the instance id of the texture in it, and its side.
var _ids: PackedInt64Array = []
var _sides: PackedInt32Array = []
var _stale: Dictionary[int, bool] = {}


func _init() -> void:
	texture.set_image(_image)


## The corner and the side at which `source` lies, for a pattern whose cells have `size` pixels.
func place(source: Texture2D, size: float) -> Vector3:
	var own: int = maxi(source.get_width(), source.get_height())
	var side: int = clampi(mini(nearest_po2(ceili(size)), own), 1, CELL)
	var id: int = source.get_instance_id()
	var chosen: int = _ids.size()
	for cell: int in _ids.size():
		if _ids[cell] == id and _sides[cell] == side:
			return Vector3(_corner_of(cell).x, _corner_of(cell).y, side)
		if not is_instance_id_valid(_ids[cell]):
			chosen = cell
	if not _ids.has(id):
		source.changed.connect(_on_changed.bind(id))
	_ids.resize(maxi(_ids.size(), chosen + 1))
	_sides.resize(_ids.size())
	_ids[chosen] = id
	_sides[chosen] = side
	_stale[chosen] = true
	return Vector3(_corner_of(chosen).x, _corner_of(chosen).y, side)


func upload() -> void:
	if _stale.is_empty():
		return
	_image.crop(mini(_ids.size(), COLUMNS) * CELL, _corner_of(_ids.size() - 1).y + CELL)
	for cell: int in _stale:
		var source: Texture2D = instance_from_id(_ids[cell]) as Texture2D
		var given: Image = source.get_image() if source else null
		if given and not given.is_empty():
			_image.blit_rect(_fit(given, _sides[cell]), Rect2i(0, 0, _sides[cell], _sides[cell]), _corner_of(cell))
	_stale.clear()
	texture.set_image(_image)


static func _corner_of(cell: int) -> Vector2i:
	return Vector2i(cell % COLUMNS, floori(cell / float(COLUMNS))) * CELL


static func _fit(given: Image, side: int) -> Image:
	var copy: Image = given.duplicate()
	copy.decompress()
	copy.clear_mipmaps()
	copy.convert(Image.FORMAT_RGBA8)
	copy.resize(side, side, Image.INTERPOLATE_TRILINEAR)
	return copy


func _on_changed(id: int) -> void:
	for cell: int in _ids.size():
		if _ids[cell] == id:
			_stale[cell] = true
