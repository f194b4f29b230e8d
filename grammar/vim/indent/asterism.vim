" Follows the brackets while a line is typed. `asterismc fmt` has the last word.
if exists('b:did_indent')
  finish
endif
let b:did_indent = 1

setlocal indentexpr=AsterismIndent(v:lnum) indentkeys=0},0),0],o,O
let b:undo_indent = 'setlocal indentexpr< indentkeys<'

function! AsterismIndent(line) abort
  let previous = prevnonblank(a:line - 1)
  let opens = getline(previous) =~# '[{([]\s*\%(//.*\)\=$'
  let closes = getline(a:line) =~# '^\s*[})\]]'
  return max([0, indent(previous) + (opens - closes) * shiftwidth()])
endfunction
