package risk

import "github.com/zeroproof/zeroproof/internal/lazy"

var translationPath = lazy.Compile(`(^|/)(lang|locales?|i18n|l10n|translations)/[a-z]{2}([-_][A-Za-z]+)?[/.]`)

// IsTranslation recognises a file of one language's texts, such as lang/de/auth.php or locales/pt-BR.ts. Its lines are not logic.
func IsTranslation(file string) bool { return translationPath.MatchString(file) }
