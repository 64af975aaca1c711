//! Which library this is, from the text of `MPI_Get_library_version`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    OpenMpi,
    Mpich,
    Mvapich,
    Intel,
    Cray,
    Reference,
    Other,
}

impl Family {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Family::OpenMpi => "openmpi",
            Family::Mpich => "mpich",
            Family::Mvapich => "mvapich",
            Family::Intel => "intelmpi",
            Family::Cray => "cray-mpich",
            Family::Reference => super::REFERENCE,
            Family::Other => "other",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    pub family: Family,
    pub release: String,
}

impl Identity {
    pub(crate) fn of(version: &str) -> Self {
        let families = [
            ("Open MPI", Family::OpenMpi),
            ("MPICH", Family::Mpich),
            ("MVAPICH", Family::Mvapich),
            ("Intel", Family::Intel),
            ("MPI VERSION    : CRAY MPICH", Family::Cray),
            ("mpiref", Family::Reference),
        ];
        let family = families
            .iter()
            .find(|(start, _)| version.starts_with(start));
        let words = version.split(|c: char| c.is_whitespace() || c == ',' || c == ':');
        let release = (words.map(|word| word.trim_start_matches('v')))
            .find(|word| word.starts_with(|c: char| c.is_ascii_digit()) && word.contains('.'));
        Identity {
            family: family.map_or(Family::Other, |(_, family)| *family),
            release: release.unwrap_or("unknown").into(),
        }
    }

    pub(crate) fn major(&self) -> u32 {
        let first = self.release.split('.').next();
        first.and_then(|number| number.parse().ok()).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_familys_version_text() {
        for (text, family, release) in [
            (
                "Open MPI v4.1.4, package: Debian OpenMPI",
                Family::OpenMpi,
                "4.1.4",
            ),
            ("Open MPI v6.0.0a1, package: x", Family::OpenMpi, "6.0.0a1"),
            (
                "MPICH Version:\t4.0.2\nMPICH ABI:\t14:2:2",
                Family::Mpich,
                "4.0.2",
            ),
            ("MVAPICH2 Version      :\t2.3.7\n", Family::Mvapich, "2.3.7"),
            (
                "Intel(R) MPI Library 2021.16 for Linux* OS",
                Family::Intel,
                "2021.16",
            ),
            (
                "MPI VERSION    : CRAY MPICH version 8.1.25.17 (ANL base 3.4a2)\n",
                Family::Cray,
                "8.1.25.17",
            ),
            ("", Family::Other, "unknown"),
        ] {
            assert_eq!(
                Identity::of(text),
                Identity {
                    family,
                    release: release.into()
                }
            );
        }
    }
}
