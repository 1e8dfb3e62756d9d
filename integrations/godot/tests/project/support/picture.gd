extends RefCounted
## One rendered frame, and questions about its pixels.

const TOLERANCE: float = 0.03

var image: Image


static func same(first: Color, second: Color, tolerance: float = TOLERANCE) -> bool:
	var apart: Color = first - second
	return maxf(absf(apart.r), maxf(absf(apart.g), absf(apart.b))) <= tolerance


func _init(rendered: Image) -> void:
	image = rendered


## From linear light to sRGB.
func encode() -> void:
	for y: int in image.get_height():
		for x: int in image.get_width():
			image.set_pixel(x, y, image.get_pixel(x, y).linear_to_srgb())


func pixels_of(color: Color) -> Array[Vector2i]:
	var found: Array[Vector2i] = []
	for y: int in image.get_height():
		for x: int in image.get_width():
			if same(image.get_pixel(x, y), color):
				found.append(Vector2i(x, y))
	return found


func count(color: Color) -> int:
	return pixels_of(color).size()


## The area of what is red over what is not, with blended pixels counting for their share.
func sum_of_red() -> float:
	var sum: float = 0.0
	for y: int in image.get_height():
		for x: int in image.get_width():
			sum += image.get_pixel(x, y).r
	return sum


func box_of(color: Color) -> Rect2i:
	var box: Rect2i = Rect2i()
	for pixel: Vector2i in pixels_of(color):
		var one: Rect2i = Rect2i(pixel, Vector2i.ONE)
		box = box.merge(one) if box.has_area() else one
	return box


func differences(other: Image, tolerance: float = TOLERANCE) -> int:
	var differing: int = 0
	for y: int in image.get_height():
		for x: int in image.get_width():
			differing += int(not same(image.get_pixel(x, y), other.get_pixel(x, y), tolerance))
	return differing


## Every pixel within `reach` of one of this colour, with its distance: the slow, obvious way.
func distances_from(color: Color, reach: int) -> Dictionary[Vector2i, float]:
	var distances: Dictionary[Vector2i, float] = {}
	var inside: Array[Vector2i] = pixels_of(color)
	for pixel: Vector2i in inside:
		distances[pixel] = 0.0
	for pixel: Vector2i in inside:
		var around: Array[Vector2i] = [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP, Vector2i.DOWN]
		if around.any(func(step: Vector2i) -> bool: return distances.get(pixel + step, 1.0) > 0.0):
			_stamp(distances, pixel, reach)
	return distances


func _stamp(distances: Dictionary[Vector2i, float], centre: Vector2i, reach: int) -> void:
	var whole: Rect2i = Rect2i(Vector2i.ZERO, image.get_size())
	for y: int in range(-reach, reach + 1):
		for x: int in range(-reach, reach + 1):
			var pixel: Vector2i = centre + Vector2i(x, y)
			var known: float = distances.get(pixel, INF)
			if whole.has_point(pixel):
				distances[pixel] = minf(known, Vector2(x, y).length())
