#ifndef ZEROPROOF_DENSE_H
#define ZEROPROOF_DENSE_H

// dense_language returns a copy of a language whose parse table is a plain matrix, or the language itself if it
// cannot. A generated grammar packs most states into lists that the parser must search at every step.
const void *dense_language(const void *language);

#endif
