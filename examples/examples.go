// Package examples holds the sources of zxgac's own adventures: the demo, the
// worked examples, and the standard verbs and messages that they include.
package examples

import "embed"

// FS holds the demo in sign-of-four, the adventure that "zxgac new" copies in
// starter, standard.adv, and the Spanish forms of those two in starter-es.
//
//go:embed standard.adv sign-of-four starter starter-es
var FS embed.FS
