@tool
extends RefCounted
## Records of a few texels each, as a texture that slots.gdshaderinc reads.

const Constants := preload("../generated/addon_constants.gd")
const Floats := preload("../floats.gd")

var texture: ImageTexture = ImageTexture.new()

var _texels: PackedColorArray = []
var _record_texels: int
var _rows: int = 0
var _written: bool = false


func _init(record_texels: int) -> void:
	_record_texels = record_texels
	resize(1)
	upload()


## The records that remain keep their contents.
func resize(count: int) -> void:
	_rows = nearest_po2(ceili(maxi(count, 1) / float(Constants.TABLE_COLUMNS)))
	_texels.resize(_rows * Constants.TABLE_COLUMNS * _record_texels)
	_written = true


func upload() -> void:
	if not _written:
		return
	_written = false
	var bytes: PackedByteArray = _texels.to_byte_array()
	var image: Image = Floats.image(Vector2i(Constants.TABLE_COLUMNS * _record_texels, _rows), bytes)
	if texture.get_height() == _rows:
		texture.update(image)
	else:
		texture.set_image(image)
