@tool
extends Texture2DArray
## A texture of which only the layers that changed are uploaded.


## `stale` has a flag for each layer that there now is. `read` takes a layer and returns its Image.
func replace(stale: PackedByteArray, read: Callable) -> void:
	if get_layers() != stale.size():
		var layers: Array[Image] = []
		layers.assign(range(stale.size()).map(read))
		create_from_images(layers)
		return
	for layer: int in stale.size():
		if stale[layer] != 0:
			var image: Image = read.call(layer)
			update_layer(image, layer)
