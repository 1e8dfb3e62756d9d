@tool
extends RefCounted
## Which instance of a crowd has which style. Each style in use has a number, and a texture holds the
## number of each instance, 0 for none of its own. Its first texel is the number that those take.

## A number has another style, or its style has changed.
signal restyled(number: int)

const Constants := preload("../generated/addon_constants.gd")

## That of the crowd's own style.
const COMMON: int = 1
## The texture is 4,096 rows high at most.
const MOST_INSTANCES: int = 4096 * Constants.MEMBER_COLUMNS - 1
const TEXEL_BYTES: int = 2

var texture: ImageTexture = ImageTexture.new()
## By number; null for one that is free, and for the first two.
var styles: Array[DepthFXStyle] = [null, null]
## By instance, for those that have a style of their own.
var numbers: Dictionary[int, int] = {}

var _by_style: Dictionary[DepthFXStyle, int] = {}
## How many instances have each number.
var _uses: Dictionary[int, int] = {}
var _free: Array[int] = []
var _bytes: PackedByteArray = []
var _written: bool = false


func _init() -> void:
	set_marks_all(true)
	upload()


func set_marks_all(all: bool) -> void:
	_write(0, COMMON if all else 0)


func get_style(instance: int) -> DepthFXStyle:
	return styles[numbers.get(instance, 0)]


## False, and nothing changes, if that would take more styles than there are numbers.
func set_style(instance: int, style: DepthFXStyle) -> bool:
	var old: int = numbers.get(instance, 0)
	if styles[old] == style:
		return true
	var frees_one: bool = old != 0 and _uses[old] == 1
	if style and not _by_style.has(style) and not frees_one and _by_style.size() >= Constants.CROWD_STYLES - 2:
		return false
	if numbers.erase(instance):
		_release(old)
	if style:
		numbers[instance] = _hold(style)
	var number: int = numbers.get(instance, 0)
	_write(instance + 1, number)
	return true


func upload() -> void:
	if not _written:
		return
	_written = false
	var rows: int = floori(_bytes.size() / float(TEXEL_BYTES * Constants.MEMBER_COLUMNS))
	var image: Image = Image.create_from_data(Constants.MEMBER_COLUMNS, rows, false, Image.FORMAT_RG8, _bytes)
	if texture.get_height() == rows:
		texture.update(image)
	else:
		texture.set_image(image)


func _hold(style: DepthFXStyle) -> int:
	if not _by_style.has(style):
		if _free.is_empty():
			_free.append(styles.size())
			styles.append(null)
		var number: int = _free.pop_back()
		_by_style[style] = number
		styles[number] = style
		_uses[number] = 0
		style.changed.connect(_on_style_changed.bind(number))
		restyled.emit(number)
	_uses[_by_style[style]] += 1
	return _by_style[style]


func _release(number: int) -> void:
	_uses[number] -= 1
	if _uses[number] == 0:
		styles[number].changed.disconnect(_on_style_changed)
		_by_style.erase(styles[number])
		styles[number] = null
		_free.append(number)
		restyled.emit(number)


func _write(texel: int, number: int) -> void:
	var rows: int = nearest_po2(floori(texel / float(Constants.MEMBER_COLUMNS)) + 1)
	_bytes.resize(maxi(_bytes.size(), rows * Constants.MEMBER_COLUMNS * TEXEL_BYTES))
	_bytes.encode_u16(texel * TEXEL_BYTES, number)
	_written = true


func _on_style_changed(number: int) -> void:
	restyled.emit(number)
