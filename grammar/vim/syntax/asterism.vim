" Colours for .ast files. Where two patterns start at one place, the later wins.
if exists('b:current_syntax')
  finish
endif

syntax match asterismFunction /\<\K\k*\ze(/
syntax match asterismFunction /\%(\<\%(rule\|show\) \)\@5<=\K\k*/
syntax match asterismType /\<\u\k*/
syntax match asterismConstant /\<\u[A-Z0-9_]\+\>/
syntax match asterismType /\.\@1<!\<\%(bool\|float\|int\|ivec2\|vec2\|vec3\)\>/
syntax match asterismType /\%(: \)\@2<=\%(color\|font\|image\|sheet\|sound\|text\|type\)\>[.(]\@!/
syntax match asterismConstant /\%(\k\|[)\].]\)\@4<!\.\K\k*/
syntax match asterismConstant /#\%(\x\{8}\|\x\{6}\|\x\{3}\)\>/
syntax match asterismNumber /\<\%(0[xX][0-9a-fA-F_]\+\|\d[0-9_]*\%(\.\d[0-9_]*\)\=\%([eE][-+]\=\d\+\)\=\)\>/

function! s:any(words) abort
  return '\%([^.]\.\)\@5<!\<\%(' . join(split(a:words), '\|') . '\)\>'
endfunction

execute 'syntax match asterismConstant /' . s:any('false none self true') . '/'
let s:reserved = 'and break continue despawn else emit expect for if in let match not or order\s\+by return spawn var '
let s:reserved .= 'when where while'
execute 'syntax match asterismKeyword /' . s:any(s:reserved) . '/'

" These are names too, but a name is followed only by the words that join two parts.
let s:soft = 'after always before capacity channel const during engine entity enum event export expose extern first fn '
let s:soft .= 'game goal has hold ident include input is keep limit logic override pause private query reaction '
let s:soft .= 'release rule share show struct synthesis tap test tick use'
let s:joins = s:any('after and before else for if in limit or order when where while')
execute 'syntax match asterismKeyword /' . s:any(s:soft) . '\ze\s\+\%(' . s:joins . '\)\@!\%(\k\|"\)/'
syntax match asterismKeyword /\.\@1<!\<\%(start\ze\s*{\|tick\ze\s*\%($\|[;}]\|\/\/\)\|during\ze\s\+[(.]\)/
syntax match asterismKeyword /\%(\%(\k\|[)\]]\) \)\@5<=desc\>/

syntax region asterismText start=/"/ end=/"\|$/ contains=@asterismInText
syntax region asterismText start=/"""/ end=/"""/ contains=@asterismInText
syntax match asterismBadEscape /\\./ contained
syntax match asterismEscape /\\\%([nt"\\{}]\|\s*$\)/ contained
syntax region asterismValue matchgroup=asterismEscape start=/{/ end=/}\|$/ contained contains=TOP
syntax cluster asterismInText contains=asterismBadEscape,asterismEscape,asterismValue

syntax match asterismComment /\/\/.*/ contains=@Spell
syntax match asterismDoc /\/\/\/\/\@!.*/ contains=@Spell

" A text of several lines starts and ends alike, so only the top of the file tells which is which.
syntax sync fromstart

highlight default link asterismBadEscape Error
highlight default link asterismComment Comment
highlight default link asterismConstant Constant
highlight default link asterismDoc SpecialComment
highlight default link asterismEscape SpecialChar
highlight default link asterismFunction Function
highlight default link asterismKeyword Keyword
highlight default link asterismNumber Number
highlight default link asterismText String
highlight default link asterismType Type

let b:current_syntax = 'asterism'
