package site

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"image"
	_ "image/gif" // for image.DecodeConfig, like the three below
	_ "image/jpeg"
	_ "image/png"
	"io"
	"math"
	"path"
	"strconv"
	"strings"

	_ "golang.org/x/image/webp"
)

// imageSize returns the size that keeps an image's place while it loads, or zeros if its format is unknown.
func (b *build) imageSize(file *File) (width, height int) {
	if file == nil || file.open == nil {
		return 0, 0
	}
	if size, known := b.sizes[file]; known {
		return size[0], size[1]
	}
	if b.sizes == nil {
		b.sizes = map[*File][2]int{}
	}
	defer func() { b.sizes[file] = [2]int{width, height} }()
	content, err := b.inputs.tree.Open(file.origin.File)
	if err != nil {
		b.fail(file.origin, err.Error(), "make the file readable")
		return 0, 0
	}
	defer content.Close()

	if strings.EqualFold(path.Ext(file.Path), ".svg") {
		return svgSize(content)
	}
	return rasterSize(content)
}

func rasterSize(r io.Reader) (width, height int) {
	var head bytes.Buffer
	config, format, err := image.DecodeConfig(io.TeeReader(r, &head))
	if err != nil {
		return 0, 0
	}
	if format == "jpeg" && liesOnItsSide(head.Bytes()) {
		return config.Height, config.Width
	}
	return config.Width, config.Height
}

// liesOnItsSide reports whether a photograph's Exif data has browsers turn it by a right angle.
func liesOnItsSide(jpeg []byte) bool {
	_, tiff, _ := bytes.Cut(jpeg, []byte("Exif\x00\x00"))
	if len(tiff) < 8 {
		return false
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	const orientation, entrySize = 0x112, 12
	directory := tiff[min(uint64(order.Uint32(tiff[4:])), uint64(len(tiff))):]
	for i := 0; 2+(i+1)*entrySize <= len(directory) && i < int(order.Uint16(directory)); i++ {
		if entry := directory[2+i*entrySize:]; order.Uint16(entry) == orientation {
			return order.Uint16(entry[8:]) >= 5
		}
	}
	return false
}

func svgSize(r io.Reader) (width, height int) {
	decoder := xml.NewDecoder(r)
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // only numbers matter
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return 0, 0
		}
		root, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		attributes := map[string]string{}
		for _, a := range root.Attr {
			attributes[a.Name.Local] = a.Value
		}
		w, h := pixels(attributes["width"]), pixels(attributes["height"])
		if box := strings.Fields(strings.ReplaceAll(attributes["viewBox"], ",", " ")); len(box) == 4 && w*h == 0 {
			boxW, boxH, scale := pixels(box[2]), pixels(box[3]), 1.0
			if boxW*boxH > 0 && w+h > 0 {
				scale = w/boxW + h/boxH
			}
			w, h = boxW*scale, boxH*scale
		}
		return int(math.Round(w)), int(math.Round(h))
	}
}

var pixelsIn = map[string]float64{"": 1, "px": 1, "pt": 96.0 / 72, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}

// pixels converts an absolute CSS length, and gives 0 for any other.
func pixels(length string) float64 {
	number := strings.TrimRight(length, "abcdefghijklmnopqrstuvwxyz%")
	if n, err := strconv.ParseFloat(number, 64); err == nil && n > 0 && n < 1e6 {
		return n * pixelsIn[length[len(number):]]
	}
	return 0
}
