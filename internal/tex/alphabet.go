package tex

import (
	"slices"
	"strings"
)

// A font is a set of features. With none, letters are italic and digits upright, as in TeX.
type font uint16

const (
	upright font = 1 << iota
	italic
	bold
	sansSerif
	monospace
	calligraphic
	roundhand
	fraktur
	doubleStruck
)

func alphabetCommands() commandSet {
	set := commandSet{
		`\boldsymbol`: {run: boldSymbol},
		`\bm`:         {run: boldSymbol},
		`\pmb`:        {run: boldSymbol},
	}
	for _, a := range []struct {
		font                 font
		commands, declarator string
	}{
		{0, `\mathnormal`, `\mit`},
		{upright, `\mathrm \mathup`, `\rm`},
		{italic, `\mathit`, `\it`},
		{upright | bold, `\mathbf \bold`, `\bf`},
		{italic | bold, `\mathbfit`, ""},
		{upright | sansSerif, `\mathsf`, `\sf`},
		{italic | sansSerif, `\mathsfit`, ""},
		{upright | monospace, `\mathtt`, `\tt`},
		{calligraphic, `\mathcal`, `\cal`},
		{roundhand, `\mathscr`, ""},
		{fraktur, `\mathfrak \frak`, ""},
		{doubleStruck, `\mathbb \Bbb \mathbbm \mathds`, ""},
	} {
		for name := range strings.FieldsSeq(a.commands) {
			set[name] = &command{run: func(p *parser, t token) *node { return p.inFont(t, a.font) }}
		}
		if a.declarator != "" {
			set[a.declarator] = &command{run: func(p *parser, _ token) *node { p.font = a.font; return nil }}
		}
	}
	return set
}

// boldSymbols reports whether f is that of \boldsymbol, which unlike \mathbf reaches beyond letters.
func (f font) boldSymbols() bool { return f&(bold|upright) == bold }

func (p *parser) inFont(t token, f font) *node {
	outer := p.setting
	if p.font.boldSymbols() && f != 0 {
		f |= bold
	}
	p.font, p.inText = f, false
	n := p.classedArgument(t)
	p.setting = outer
	return n
}

func boldSymbol(p *parser, t token) *node {
	outer := p.font
	p.font |= bold
	n := p.classedArgument(t)
	p.font = outer
	return n
}

// An alphabet gives the first code points of a run of Unicode's mathematical letters; 0 for none.
type alphabet struct{ latin, greek, digits rune }

func (f font) alphabet() alphabet {
	weight := func(light, heavy alphabet) alphabet {
		if f&bold != 0 {
			return heavy
		}
		return light
	}
	switch {
	case f&doubleStruck != 0:
		return alphabet{0x1D538, 0, 0x1D7D8}
	case f&fraktur != 0:
		return weight(alphabet{0x1D504, 0, 0}, alphabet{0x1D56C, 0, 0x1D7CE})
	case f&(calligraphic|roundhand) != 0:
		return weight(alphabet{0x1D49C, 0, 0}, alphabet{0x1D4D0, 0, 0x1D7CE})
	case f&monospace != 0:
		return alphabet{0x1D670, 0, 0x1D7F6}
	case f&sansSerif != 0 && f&italic != 0:
		return weight(alphabet{0x1D608, 0, 0x1D7E2}, alphabet{0x1D63C, 0x1D790, 0x1D7EC})
	case f&sansSerif != 0:
		return weight(alphabet{0x1D5A0, 0, 0x1D7E2}, alphabet{0x1D5D4, 0x1D756, 0x1D7EC})
	case f&upright != 0:
		return weight(alphabet{}, alphabet{0x1D400, 0x1D6A8, 0x1D7CE})
	}
	return weight(alphabet{0x1D434, 0x1D6E2, 0}, alphabet{0x1D468, 0x1D71C, 0x1D7CE})
}

// greekOrder is the order of each of Unicode's mathematical Greek alphabets.
var greekOrder = []rune("ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡϴΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ")

const greekCapitals = 26 // with ∇, which TeX also sets upright

// These letters were in Unicode before their alphabets, which have holes in their places.
var (
	holes   = []rune{0x1D455, 0x1D49D, 0x1D4A0, 0x1D4A1, 0x1D4A3, 0x1D4A4, 0x1D4A7, 0x1D4A8, 0x1D4AD, 0x1D4BA, 0x1D4BC, 0x1D4C4, 0x1D506, 0x1D50B, 0x1D50C, 0x1D515, 0x1D51D, 0x1D53A, 0x1D53F, 0x1D545, 0x1D547, 0x1D548, 0x1D549, 0x1D551}
	fillers = []rune("ℎℬℰℱℋℐℒℳℛℯℊℴℭℌℑℜℨℂℍℕℙℚℝℤ")
)

// letter returns r in the font, or r itself if Unicode has no such character.
func (f font) letter(r rune) rune {
	a := f.alphabet()
	switch {
	case '0' <= r && r <= '9' && a.digits != 0:
		return a.digits + r - '0'
	case r < 0x80 && isLetter(byte(r)) && a.latin != 0:
		code := a.latin + r - 'A'
		if r >= 'a' {
			code = a.latin + 26 + r - 'a'
		}
		if i, ok := slices.BinarySearch(holes, code); ok {
			return fillers[i]
		}
		return code
	case r >= 'Α' && a.greek != 0:
		i := slices.Index(greekOrder, r)
		if 0 <= i && i < greekCapitals && f&(italic|sansSerif) == 0 {
			a = (f | upright).alphabet()
		}
		if i >= 0 && a.greek != 0 {
			return a.greek + rune(i)
		}
	}
	return r
}

func isGreekCapital(r rune) bool { return 'Α' <= r && r <= 'Ω' || r == '∇' || r == 'ϴ' }
