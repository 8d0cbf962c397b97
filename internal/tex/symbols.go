package tex

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// pairs yields the words of list two at a time.
func pairs(list string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		first := ""
		for word := range strings.FieldsSeq(list) {
			if first == "" {
				first = word
			} else if !yield(first, word) {
				return
			} else {
				first = ""
			}
		}
	}
}

func symbolFamilies() []family {
	var families []family
	for _, table := range symbolTables {
		set := make(commandSet, strings.Count(table.list, " ")/2)
		for names, text := range pairs(table.list) {
			c := &command{symbol: symbol{text, table.class, table.limits}}
			for name := range strings.SplitSeq(names, ",") {
				set[`\`+name] = c
			}
		}
		families = append(families, family{table.title, set})
	}
	return families
}

// typedCharacters gives each character the part of the first command that names it.
func typedCharacters() map[string]symbol {
	typed := make(map[string]symbol, 800)
	for c, list := range []string{
		ord:    `. . / / | | @ @ " " ` + "` ‘",
		bin:    "+ + - − − − * ∗ · ⋅",
		rel:    "= = < < > > : :",
		opener: "( ( [ [",
		closer: ") ) ] ] ! ! ? ?",
		punct:  ", , ; ;",
	} {
		for key, text := range pairs(list) {
			typed[key] = symbol{text: text, class: class(c)}
		}
	}
	for _, table := range symbolTables {
		for _, text := range pairs(table.list) {
			if _, taken := typed[text]; !taken && text[0] >= utf8.RuneSelf {
				typed[text] = symbol{text, table.class, table.limits}
			}
		}
	}
	return typed
}

// Each list holds names, joined by commas where a character has several, and then the character.
var symbolTables = []struct {
	title  string
	class  class
	limits placement
	list   string
}{
	{"Greek letters", ord, beside, `
		alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta,thetasym ϑ iota ι
		kappa κ varkappa ϰ lambda λ mu μ nu ν xi ξ omicron ο pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς
		tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω digamma ϝ
		Alpha Α Beta Β Gamma Γ Delta Δ Epsilon Ε Zeta Ζ Eta Η Theta Θ Iota Ι Kappa Κ Lambda Λ Mu Μ Nu Ν Xi Ξ
		Omicron Ο Pi Π Rho Ρ Sigma Σ Tau Τ Upsilon Υ Phi Φ Chi Χ Psi Ψ Omega Ω
		varGamma 𝛤 varDelta 𝛥 varTheta 𝛩 varLambda 𝛬 varXi 𝛯 varPi 𝛱 varSigma 𝛴 varUpsilon 𝛶 varPhi 𝛷
		varPsi 𝛹 varOmega 𝛺`},
	{"Other letters", ord, beside, `
		aleph,alef,alefsym ℵ beth ℶ gimel ℷ daleth ℸ ell ℓ hbar,hslash ℏ imath ı jmath ȷ eth ð wp,weierp ℘
		Re,real ℜ Im,image ℑ partial ∂ nabla ∇ mho ℧ Finv Ⅎ Game ⅁ Bbbk 𝕜
		N,natnums ℕ Z ℤ R,reals,Reals ℝ Complex,cnums ℂ
		i ı j ȷ aa å AA Å ae æ AE Æ oe œ OE Œ o ø O Ø ss ß l ł L Ł`},
	{"Large operators", op, stackedInDisplay, `
		sum ∑ prod ∏ coprod ∐ bigcup ⋃ bigcap ⋂ bigvee ⋁ bigwedge ⋀ bigoplus ⨁ bigotimes ⨂ bigodot ⨀
		biguplus ⨄ bigsqcup ⨆ bigsqcap ⨅ bigtimes ⨉`},
	{"Integrals", op, beside, `int,intop ∫ iint ∬ iiint ∭ iiiint ⨌ oint ∮ oiint ∯ oiiint ∰`},
	{"Binary operators", bin, beside, `
		pm,plusmn ± mp ∓ times × div ÷ cdot,sdot,centerdot ⋅ ast ∗ star ⋆ circ ∘ bullet,bull ∙ diamond ⋄
		cap ∩ cup ∪ Cap,doublecap ⋒ Cup,doublecup ⋓ sqcap ⊓ sqcup ⊔ uplus ⊎ setminus,smallsetminus ∖ amalg ⨿ wr ≀
		wedge,land ∧ vee,lor ∨ barwedge ⊼ veebar ⊻ doublebarwedge ⩞ curlywedge ⋏ curlyvee ⋎
		oplus ⊕ ominus ⊖ otimes ⊗ oslash ⊘ odot ⊙ bigcirc ◯ circledast ⊛ circledcirc ⊚ circleddash ⊝
		boxplus ⊞ boxminus ⊟ boxtimes ⊠ boxdot ⊡ dotplus ∔ dotminus ∸ divideontimes ⋇ intercal ⊺
		ltimes ⋉ rtimes ⋊ leftthreetimes ⋋ rightthreetimes ⋌ lessdot ⋖ gtrdot ⋗ dagger † ddagger,Dagger ‡
		triangleleft ◁ triangleright ▷ bigtriangleup △ bigtriangledown ▽`},
	{"Relations", rel, beside, `
		lt < gt > le,leq ≤ ge,geq ≥ leqq ≦ geqq ≧ leqslant ⩽ geqslant ⩾ eqslantless ⪕ eqslantgtr ⪖
		ll ≪ gg ≫ lll,llless ⋘ ggg,gggtr ⋙ lesssim ≲ gtrsim ≳ lessapprox ⪅ gtrapprox ⪆ lessgtr ≶ gtrless ≷
		lesseqgtr ⋚ gtreqless ⋛ lesseqqgtr ⪋ gtreqqless ⪌
		prec ≺ succ ≻ preceq ⪯ succeq ⪰ preccurlyeq ≼ succcurlyeq ≽ curlyeqprec ⋞ curlyeqsucc ⋟
		precsim ≾ succsim ≿ precapprox ⪷ succapprox ⪸
		equiv ≡ sim,thicksim ∼ simeq ≃ approx,thickapprox ≈ approxeq ≊ cong ≅ asymp ≍ backsim ∽ backsimeq ⋍ eqsim ≂
		doteq ≐ doteqdot,Doteq ≑ risingdotseq ≓ fallingdotseq ≒ eqcirc ≖ circeq ≗ triangleq ≜ bumpeq ≏ Bumpeq ≎
		coloneqq,colonequals ≔ eqqcolon,equalscolon ≕ eqcolon,minuscolon ∹ dblcolon,coloncolon ∷
		ratio,vcentcolon ∶ ordinarycolon : propto,varpropto ∝
		in,isin ∈ ni,owns ∋ backepsilon ∍ subset,sub ⊂ supset ⊃ subseteq,sube ⊆ supseteq,supe ⊇ subseteqq ⫅ supseteqq ⫆
		Subset ⋐ Supset ⋑ sqsubset ⊏ sqsupset ⊐ sqsubseteq ⊑ sqsupseteq ⊒
		vdash ⊢ dashv ⊣ models,vDash ⊨ Vdash ⊩ Vvdash ⊪ perp ⟂ mid,shortmid ∣ parallel,shortparallel ∥
		smile,smallsmile ⌣ frown,smallfrown ⌢ bowtie,Join ⋈ between ≬ pitchfork ⋔ therefore ∴ because ∵
		vartriangle △ vartriangleleft ⊲ vartriangleright ⊳ trianglelefteq ⊴ trianglerighteq ⊵
		blacktriangleleft ◀ blacktriangleright ▶ multimap ⊸ origof ⊶ imageof ⊷`},
	{"Triangles as operators", bin, beside, `lhd ⊲ rhd ⊳ unlhd ⊴ unrhd ⊵`},
	{"Negated relations", rel, beside, `
		ne,neq ≠ nless ≮ ngtr ≯ nleq ≰ ngeq ≱ lneq ⪇ gneq ⪈ lneqq,lvertneqq ≨ gneqq,gvertneqq ≩ lnsim ⋦ gnsim ⋧
		lnapprox ⪉ gnapprox ⪊ nprec ⊀ nsucc ⊁ npreceq ⋠ nsucceq ⋡ precneqq ⪵ succneqq ⪶ precnsim ⋨ succnsim ⋩ precnapprox ⪹ succnapprox ⪺
		nsim ≁ ncong ≇ notin ∉ notni ∌ nsubseteq ⊈ nsupseteq ⊉ subsetneq,varsubsetneq ⊊ supsetneq,varsupsetneq ⊋
		subsetneqq,varsubsetneqq ⫋ supsetneqq,varsupsetneqq ⫌ nmid,nshortmid ∤ nparallel,nshortparallel ∦
		nvdash ⊬ nvDash ⊭ nVdash ⊮ nVDash ⊯ ntriangleleft ⋪ ntriangleright ⋫ ntrianglelefteq ⋬ ntrianglerighteq ⋭`},
	{"Arrows", rel, beside, `
		to,rightarrow,rarr → gets,leftarrow,larr ← leftrightarrow,harr,lrarr ↔ uparrow,uarr ↑ downarrow,darr ↓ updownarrow ↕
		Rightarrow,rArr,Rarr ⇒ Leftarrow,lArr,Larr ⇐ Leftrightarrow,hArr,Harr,lrArr,Lrarr ⇔
		Uparrow,uArr,Uarr ⇑ Downarrow,dArr,Darr ⇓ Updownarrow ⇕
		longrightarrow ⟶ longleftarrow ⟵ longleftrightarrow ⟷ Longrightarrow ⟹ Longleftarrow ⟸ Longleftrightarrow ⟺
		mapsto ↦ mapsfrom ↤ longmapsto ⟼ hookrightarrow ↪ hookleftarrow ↩ nearrow ↗ searrow ↘ swarrow ↙ nwarrow ↖
		nrightarrow ↛ nleftarrow ↚ nleftrightarrow ↮ nRightarrow ⇏ nLeftarrow ⇍ nLeftrightarrow ⇎
		rightharpoonup ⇀ rightharpoondown ⇁ leftharpoonup ↼ leftharpoondown ↽ rightleftharpoons ⇌ leftrightharpoons ⇋
		upharpoonleft ↿ upharpoonright,restriction ↾ downharpoonleft ⇃ downharpoonright ⇂
		rightrightarrows ⇉ leftleftarrows ⇇ rightleftarrows ⇄ leftrightarrows ⇆ upuparrows ⇈ downdownarrows ⇊
		twoheadrightarrow ↠ twoheadleftarrow ↞ rightarrowtail ↣ leftarrowtail ↢ looparrowright ↬ looparrowleft ↫
		curvearrowright ↷ curvearrowleft ↶ circlearrowright ↻ circlearrowleft ↺ Rsh ↱ Lsh ↰ Rrightarrow ⇛ Lleftarrow ⇚
		dashrightarrow ⇢ dashleftarrow ⇠ rightsquigarrow,leadsto ⇝ leftrightsquigarrow ↭`},
	{"Other symbols", ord, beside, `
		infty,infin ∞ forall ∀ exists,exist ∃ nexists ∄ neg,lnot ¬ top ⊤ bot ⊥ emptyset,empty ∅ varnothing ⌀ complement ∁
		prime ′ backprime ‵ degree ° angle ∠ measuredangle ∡ sphericalangle ∢ surd √ vert | Vert,| ‖ backslash \
		vdots,varvdots ⋮ triangle △ triangledown ▽ blacktriangle ▲ blacktriangledown ▼ square,Box □ blacksquare ■
		lozenge,Diamond ◊ blacklozenge ⧫ bigstar ★ diagup ╱ diagdown ╲ flat ♭ natural ♮ sharp ♯ minuso ⦵
		clubsuit,clubs ♣ diamondsuit,diamonds ♢ heartsuit,hearts ♡ spadesuit,spades ♠ checkmark ✓ maltese ✠
		dag † ddag ‡ S,sect § P ¶ copyright © circledR ® circledS Ⓢ pounds,mathsterling £ yen ¥ euro €
		# # $ $ % % & & _ _ lq ‘`},
	{"Dots", inner, beside, `ldots,dotsc,dotso,dotsx,mathellipsis … cdots,dotsb,dotsm,dotsi ⋯ ddots ⋱ iddots ⋰`},
	{"Punctuation", punct, beside, `cdotp ⋅ ldotp .`},
	{"Opening delimiters", opener, beside, `
		lparen ( lbrack [ {,lbrace { langle,lang ⟨ lfloor ⌊ lceil ⌈ lvert | lVert ‖ lgroup ⟮ lmoustache ⎰
		llbracket ⟦ lBrace ⦃ ulcorner ⌜ llcorner ⌞`},
	{"Closing delimiters", closer, beside, `
		rparen ) rbrack ] },rbrace } rangle,rang ⟩ rfloor ⌋ rceil ⌉ rvert | rVert ‖ rgroup ⟯ rmoustache ⎱
		rrbracket ⟧ rBrace ⦄ urcorner ⌝ lrcorner ⌟`},
	{"Text symbols", ord, beside, `
		textbackslash \ textasciicircum ^ textasciitilde ~ textunderscore _ textdollar $ textsterling £ texteuro €
		textbraceleft { textbraceright } textbar | textbardbl ‖ textless < textgreater > textendash – textemdash —
		textquoteleft ‘ textquoteright ’ textquotedblleft “ textquotedblright ” textellipsis … textdegree °
		textdagger † textdaggerdbl ‡ textregistered ® textcopyright ©`},
}
