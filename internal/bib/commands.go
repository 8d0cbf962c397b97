package bib

// accents gives each accent's combining character, and what it stands for over nothing.
var accents = map[string]struct{ mark, alone string }{
	"`": {"\u0300", "`"}, "'": {"\u0301", "´"}, "^": {"\u0302", "^"}, "~": {"\u0303", "~"},
	"=": {"\u0304", "¯"}, "u": {"\u0306", "˘"}, ".": {"\u0307", "˙"}, `"`: {"\u0308", "¨"},
	"h": {"\u0309", "ˀ"}, "r": {"\u030A", "˚"}, "H": {"\u030B", "˝"}, "v": {"\u030C", "ˇ"},
	"d": {"\u0323", "."}, "c": {"\u0327", "¸"}, "k": {"\u0328", "˛"}, "b": {"\u0331", "ˍ"},
	"t": {"\u0361", "⁀"}, "textcommabelow": {"\u0326", ","},
	// MathSciNet's.
	"polhk": {"\u0328", "˛"}, "ocirc": {"\u030A", "˚"}, "udot": {"\u0323", "."}, "soft": {"\u030C", "ˇ"}, "lfhook": {"\u0326", ","},
}

// symbols are the commands without arguments.
var symbols = map[string]string{
	// Letters.
	"aa": "å", "AA": "Å", "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "o": "ø", "O": "Ø", "l": "ł", "L": "Ł",
	"ss": "ß", "SS": "SS", "i": "ı", "j": "ȷ", "dh": "ð", "DH": "Ð", "th": "þ", "TH": "Þ", "dj": "đ", "DJ": "Đ",
	"ng": "ŋ", "NG": "Ŋ", "ij": "ĳ", "IJ": "Ĳ", "Dbar": "Đ", "dbar": "đ", "cprime": "ʹ", "cdprime": "ʺ",

	// Characters that TeX reserves.
	"&": "&", "%": "%", "$": "$", "#": "#", "_": "_", "{": "{", "}": "}",
	"textbackslash": `\`, "textasciitilde": "~", "texttildelow": "~", "textasciicircum": "^", "textunderscore": "_",
	"textbraceleft": "{", "textbraceright": "}", "lbrace": "{", "rbrace": "}", "textdollar": "$", "textbar": "|",
	"textless": "<", "textgreater": ">", "textampersand": "&",

	// Spaces, and hints to the typesetter.
	" ": " ", "\n": " ", "\t": " ", `\`: " ", ",": "\u202F", ";": " ", ":": " ", "space": " ", "quad": " ", "qquad": " ",
	"thinspace": "\u202F", "nobreakspace": "\u00A0", "enspace": " ", "newline": " ", "newblock": " ", "par": " ", "addspace": " ",
	"!": "", "-": "", "/": "", "@": "", "relax": "", "protect": "", "allowbreak": "", "nobreak": "", "linebreak": "", "unskip": "",
	"xspace": "", "noindent": "", "ignorespaces": "", "break": " ", "hfill": " ", "addcomma": ",", "adddot": ".", "addcolon": ":", "isdot": "",

	// Punctuation.
	"textendash": "–", "textemdash": "—", "ndash": "–", "mdash": "—", "endash": "–", "emdash": "—", "Dash": "—", "hyphen": "-", "slash": "/",
	"dots": "…", "ldots": "…", "textellipsis": "…", "textquoteleft": "‘", "textquoteright": "’", "lq": "‘", "rq": "’",
	"textquotedblleft": "“", "textquotedblright": "”", "textquotesingle": "'", "textquotedbl": `"`,
	"quotedblbase": "„", "glqq": "„", "grqq": "“", "guillemotleft": "«", "guillemotright": "»", "guillemetleft": "«", "guillemetright": "»",
	"textexclamdown": "¡", "textquestiondown": "¿", "textperiodcentered": "·", "textbullet": "•", "textasteriskcentered": "∗",

	// Signs.
	"S": "§", "textsection": "§", "P": "¶", "textparagraph": "¶", "dag": "†", "textdagger": "†", "ddag": "‡",
	"copyright": "©", "textcopyright": "©", "textregistered": "®", "texttrademark": "™", "textdegree": "°", "textnumero": "№",
	"pounds": "£", "textsterling": "£", "euro": "€", "texteuro": "€", "texttimes": "×", "textpm": "±", "textminus": "−",
	"textmu": "µ", "textalpha": "α", "textbeta": "β", "textgamma": "γ", "textlambda": "λ", "textpi": "π", "textonehalf": "½",
	"textordmasculine": "º", "textordfeminine": "ª", "textrightarrow": "→",
	"textdelta": "δ", "textDelta": "Δ", "textepsilon": "ε", "texttheta": "θ", "textkappa": "κ", "textsigma": "σ", "texttau": "τ", "textomega": "ω", "textOmega": "Ω",
	"textdiv": "÷", "textsurd": "√", "texttwosuperior": "²", "textthreesuperior": "³", "textperthousand": "‰", "textcent": "¢", "textyen": "¥",
	"textasciigrave": "`", "textasciiacute": "´", "textacutedbl": "˝", "textgravedbl": "˵", "textleftarrow": "←", "textlangle": "⟨", "textrangle": "⟩",

	// Logos.
	"TeX": "TeX", "LaTeX": "LaTeX", "LaTeXe": "LaTeX2ε", "BibTeX": "BibTeX", "METAFONT": "METAFONT", "MF": "METAFONT",
	"AmS": "AMS", "AmSTeX": "AMS-TeX", "ConTeXt": "ConTeXt", "LuaTeX": "LuaTeX", "LuaLaTeX": "LuaLaTeX", "XeTeX": "XeTeX", "XeLaTeX": "XeLaTeX",
	"pdfTeX": "pdfTeX", "TikZ": "TikZ", "MP": "MetaPost",
}

// journals are the names that the Astrophysics Data System exports as commands.
var journals = map[string]string{
	"aj": "Astron. J.", "apj": "Astrophys. J.", "apjl": "Astrophys. J. Lett.", "apjs": "Astrophys. J. Suppl.", "aap": "Astron. Astrophys.",
	"araa": "Annu. Rev. Astron. Astrophys.", "mnras": "Mon. Not. R. Astron. Soc.", "pasp": "Publ. Astron. Soc. Pac.", "nat": "Nature",
	"jcap": "J. Cosmol. Astropart. Phys.", "jcp": "J. Chem. Phys.", "physrep": "Phys. Rep.", "prl": "Phys. Rev. Lett.",
	"pra": "Phys. Rev. A", "prb": "Phys. Rev. B", "prc": "Phys. Rev. C", "prd": "Phys. Rev. D", "pre": "Phys. Rev. E",
}

type markup struct{ open, close string }

var (
	upright   = markup{}
	emphasis  = markup{"<em>", "</em>"}
	italic    = markup{"<i>", "</i>"}
	bold      = markup{"<b>", "</b>"}
	code      = markup{"<code>", "</code>"}
	smallCaps = markup{`<span class="smallcaps">`, "</span>"}
)

// styles apply to their argument.
var styles = map[string]markup{
	"emph": emphasis, "mkbibemph": emphasis, "textit": italic, "textsl": italic, "mkbibitalic": italic,
	"textbf": bold, "mkbibbold": bold, "texttt": code, "textsc": smallCaps, "underline": {"<u>", "</u>"},
	"textsuperscript": {"<sup>", "</sup>"}, "textsubscript": {"<sub>", "</sub>"},
	"textrm": upright, "textsf": upright, "textup": upright, "textmd": upright, "textnormal": upright,
	"text": upright, "mbox": upright, "hbox": upright, "NoCaseChange": upright, "smash": upright, "autocap": upright,
	"acro": upright, "mkbibacro": upright, "pkg": upright, "proglang": upright, "code": code, "booktitle": italic,
}

// declarations apply to the rest of their group.
var declarations = map[string]markup{
	"em": emphasis, "it": italic, "itshape": italic, "sl": italic, "slshape": italic,
	"bf": bold, "bfseries": bold, "tt": code, "ttfamily": code, "sc": smallCaps, "scshape": smallCaps,
	"rm": upright, "rmfamily": upright, "sf": upright, "sffamily": upright, "upshape": upright, "normalfont": upright,
	"small": upright, "footnotesize": upright,
}

// htmlTags are in the titles that Crossref, Mendeley and Zotero export.
var htmlTags = map[string]markup{
	"i": italic, "em": emphasis, "b": bold, "scp": smallCaps, "sub": styles["textsubscript"], "sup": styles["textsuperscript"],
}

// ligatures are tried in order. The last is in files exported by Crossref.
var ligatures = [][2]string{
	{"---", "—"}, {"--", "–"}, {"``", "“"}, {"''", "”"}, {"!`", "¡"}, {"?`", "¿"},
	{"`", "‘"}, {"'", "’"}, {"~", "\u00A0"}, {"&amp;", "&"}, {`\&amp;`, "&"},
}
