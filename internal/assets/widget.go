package assets

import (
	"path"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"example.com/bouton/internal/diag"
)

// Widget bundles an author's module, which the cell at that place asked for.
func Widget(name string, at diag.Place, site Reader) Bundle {
	b := &bundler{read: site, at: at}
	// Going through a stub makes a missing default export an error now, and not in the browser.
	stub := &api.StdinOptions{Contents: "export { default } from " + strconv.Quote(name)}
	bundle := b.bundle(strings.TrimSuffix(name, path.Ext(name))+".js", api.BuildOptions{Stdin: stub, Format: api.FormatESModule})
	for i, d := range bundle.Diagnostics {
		if d.Place == at && strings.HasPrefix(d.Message, "No matching export") {
			bundle.Diagnostics[i].Message = name + " has no default export"
			bundle.Diagnostics[i].Remedy = "write export default function (element, data) { … }"
		}
	}
	return bundle
}
