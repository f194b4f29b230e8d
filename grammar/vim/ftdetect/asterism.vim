" Not `setfiletype`, since Vim may already have taken `.ast` for something else.
autocmd BufRead,BufNewFile *.ast setlocal filetype=asterism
